"""Seeded random Meson projects, made of the idioms of real ones.

Some of these idioms are beyond spacklint's reader, as they are in real projects: the output of a
command, the text of a file, Meson's own version, and the compiler's name.
"""

import random

LIBRARIES = "alder birch cedar damson elder fir ginkgo hazel ilex juniper kauri larch".split()
PROGRAMS = "auger bradawl chisel".split()
LANGUAGES = {"c": "CC", "cxx": "CXX"}


def indented(text):
    return "".join(f"  {line}\n" for line in text.splitlines())


class Project:
    def __init__(self, seed, meson_version):
        self.dice = dice = random.Random(seed)
        self.is_recent = meson_version >= (1, 1)
        self.files, self.count, self.names = {}, 0, set()
        # A compiler makes Meson several times slower.
        self.has_compiler = dice.random() < 0.08
        self.flags = ["docs", "gui", "tests"]
        self.features = ["codec", "net"]
        self.values = {
            **{flag: ["true", "false"] for flag in self.flags},
            **{feature: ["enabled", "enabled", "disabled", "auto"] for feature in self.features},
            "engine": ["native", "portable", "none"],
            "plugins": ["", "csv", "csv,xml"],
            "level": ["0", "2"],
        }
        self.arguments = [f"-D{setting}" for setting in self.settings(dice.randrange(4))]
        if dice.random() < 0.15:
            self.arguments.append(dice.choice(["-Dauto_features=", "--auto-features="]))
            self.arguments[-1] += dice.choice(["enabled", "disabled"])
        self.write_options()
        head = "project('demo', " + ("'c', " if self.has_compiler else "")
        head += f"version: '{dice.choice(['0.9.3', '2.1.0'])}',\n"
        head += f"  default_options: {self.settings(dice.randrange(3))},  # a comment's quote\n)\n"
        head += "fs = import('fs')\nconf = configuration_data()\ndeps = []\nmissing = []\n"
        head += "system = host_machine.system()\nfloor = '1.0'\nwanted = false\n"
        if self.has_compiler:
            head += "cc = meson.get_compiler('c')\n"
            self.names.add("c")
        tail = "if missing.length() > 0\n  error('Missing: ' + ', '.join(missing))\nendif\n"
        self.files["meson.build"] = head + self.block("", 0, dice.randint(3, 6)) + tail
        self.files["VERSION"] = "2.1.0\n"

    def settings(self, count):
        names = self.dice.sample(sorted(self.values), count)
        return [f"{name}={self.dice.choice(self.values[name])}" for name in names]

    def write_options(self):
        pick = self.dice.choice
        lines = [
            f"option('{flag}', type: 'boolean'{pick(['', ', value: true', ', value: false'])})"
            for flag in self.flags
        ]
        for feature in self.features:
            value = pick(["", *(f", value : '{each}'" for each in self.values[feature])])
            lines.append(f"option('{feature}', type : 'feature'{value},\n  description: 'a' + 'b')")
        value = pick(["", ", value: 'portable'"])
        choices = self.values["engine"]
        lines.append(f"option('engine', type: 'combo', choices: {choices}{value})")
        value = pick(["", ", value: []", ", value: ['xml']"])
        lines.append(f"option('plugins', type: 'array', choices: ['csv', 'xml']{value})")
        lines.append(f"option('level', type: 'integer', min: 0, max: 3, value: {pick([0, 3])})")
        name = pick(
            ["meson.options", "meson_options.txt"] if self.is_recent else ["meson_options.txt"]
        )
        self.files[name] = "\n".join(lines) + "\n"

    def fresh(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def library(self, names=LIBRARIES):
        name = self.dice.choice(names)
        self.names.add(name)
        return name

    def flag(self):
        return f"get_option('{self.dice.choice(self.flags)}')"

    def feature(self):
        return f"get_option('{self.dice.choice(self.features)}')"

    def condition(self, depth=0):
        pick = self.dice.choice
        roll = self.dice.random()
        if depth < 2 and roll < 0.2:
            return (
                f"({self.condition(depth + 1)} {pick(['and', 'or'])} {self.condition(depth + 1)})"
            )
        if depth < 2 and roll < 0.3:
            return f"not ({self.condition(2)})"
        if roll > 0.92:
            return pick(
                [
                    "host_machine.cpu_family() != 'sparc'",
                    "meson.version().version_compare('>=0.50')",
                    "run_command('sh', '-c', 'exit 0', check: false).returncode() == 0",
                    "fs.read(meson.project_source_root() / 'VERSION').strip() == '2.1.0'",
                    "system.substring(0, 3) == 'win'",
                    "get_option('optimization') == '3'",
                ]
            )
        return pick(
            [
                self.flag(),
                self.flag(),
                self.flag(),
                f"{self.feature()}.{pick(['enabled', 'disabled', 'allowed', 'auto'])}()",
                f"system {pick(['==', '!='])} '{pick(['linux', 'windows', 'darwin'])}'",
                f"host_machine.system() {pick(['in', 'not in'])} ['freebsd', 'darwin']",
                "['linux', 'android'].contains(system)",
                f"get_option('engine') {pick(['==', '!='])} '{pick(['native', 'none'])}'",
                f"'{pick(['csv', 'xml'])}' in get_option('plugins')",
                "get_option('level') >= 2",
                "get_option('buildtype').startswith('debug')",
                "get_option('default_library') != 'static'",
                "meson.project_version().split('.')[0].to_int() > 0",
                "meson.project_version().version_compare('<1')",
                pick(["not meson.is_subproject()", "meson.is_cross_build()"]),
                f"fs.exists('{pick(['VERSION', 'local.ini'])}')",
                "wanted",
                "conf.get('HAVE_EXTRA', 0) == 1",
            ]
        )

    def block(self, folder, depth, count):
        return "".join(self.statement(folder, depth) + "\n" for _ in range(count))

    def statement(self, folder, depth):
        roll = self.dice.random()
        if depth < 3 and roll < 0.25:
            text = ""
            for word in ["if", *self.dice.choice([[], [], ["else"], ["elif", "else"]])]:
                text += word + ("\n" if word == "else" else f" {self.condition()}\n")
                text += indented(self.block(folder, depth + 1, self.dice.randint(1, 2)))
            return text + "endif"
        if depth < 2 and roll < 0.33:
            name = self.fresh("part")
            inner = f"{folder}{name}/"
            text = self.block(inner, depth + 1, self.dice.randint(1, 2))
            if self.dice.random() < 0.5:
                text = f"if {self.condition()}\n  subdir_done()\nendif\n{text}"
            self.files[inner + "meson.build"] = text
            return f"subdir('{name}')"
        if self.has_compiler and roll < 0.5:
            return self.with_compiler()
        return self.dice.choices(
            [self.plain, self.optional, self.loop, self.bundled, self.program, self.other],
            [8, 5, 2, 2, 2, 2],
        )[0](folder)

    def plain(self, folder):
        name, dep = self.library(), self.fresh("dep")
        more = self.dice.choice(
            [
                "",
                "",
                ", version: '>= 1.0'",
                ", version: ['>=' + floor, '<9']",
                ",\n  version : '>=@0@'.format(floor),\n  include_type: 'system',\n",
                ", required: true",
                f", required: {self.flag()}",
                f", required: {self.feature()}",
                f", required: {self.feature()}",
                f", required: {self.condition()}",
                f", required: {self.feature()}.disable_auto_if({self.condition()})",
                f", kwargs: {{'required': {self.flag()}}}",
            ]
        )
        return f"{dep} = dependency('{name}'{more})\ndeps += {dep}"

    def optional(self, folder):
        name, dep = self.library(), self.fresh("dep")
        start = f"{dep} = dependency('{name}', required: false)\n"
        kind = self.dice.randrange(12)
        if kind < 3:
            test = self.dice.choice(["", f" and {self.flag()}", f" and {self.feature()}.enabled()"])
            return f"{start}if not {dep}.found(){test}\n  error('{name} is needed')\nendif"
        if kind < 5:
            return f"{start}if not {dep}.found()\n  {dep} = dependency('{self.library()}')\nendif"
        if kind == 5:
            return f"{start}if {dep}.found()\n  deps += dependency('{self.library()}')\nendif"
        if kind == 6:
            return f"{start}assert({dep}.found() or {self.condition()}, 'no {name}')"
        if kind == 7:
            return f"{start}if not {dep}.found()\n  missing += '{name}'\nendif"
        if kind == 8:
            return f"{start}{self.feature()}.require({dep}.found(), error_message: 'no {name}')"
        if kind == 9:
            return f"{dep} = dependency('{name}', '{self.library()}')"
        if kind == 10:
            return (
                f"{dep} = dependency('{name}', required: {self.feature()}, disabler: true)\n"
                f"if {dep}.version().version_compare('<1')\n  dependency('{self.library()}')\nendif"
            )
        return f"{start}conf.set10('HAVE_{name.upper()}', {dep}.found())"

    def loop(self, folder):
        one, other = self.library(), self.library()
        return self.dice.choice(
            [
                f"foreach name : ['{one}', '{other}']\n  deps += [dependency(name)]\nendforeach",
                f"foreach name, least : {{'{one}': '1.0', '{other}': floor}}\n"
                f"  if name == '{one}' and {self.condition()}\n    continue\n  endif\n"
                "  set_variable(name + '_dep', dependency(name, version: f'>=@least@'))\n"
                "endforeach",
                f"foreach name : ['{one}', '{other}']\n"
                "  found = dependency(name, required: false)\n"
                "  if found.found()\n    break\n  endif\nendforeach\n"
                "if not found.found()\n  error('none')\nendif",
                f"table = {{'csv': '{one}', 'xml': '{other}'}}\n"
                "foreach plugin : get_option('plugins')\n  dependency(table[plugin])\nendforeach",
                f"rows = [['{one}', {self.flag()}]]\nif {self.condition()}\n"
                f"  rows += [['{other}', true]]\nendif\n"
                "foreach row : rows\n  dependency(row[0], required: row.get(1))\nendforeach",
            ]
        )

    def bundled(self, folder):
        name, inner = self.library(), self.fresh("inner")
        is_there = self.dice.random() < 0.5
        kind = self.dice.randrange(4)
        if is_there or kind == 3:
            text = f"project('{inner}', version: '2.0')\n{inner}_dep = declare_dependency()\n"
            if self.dice.random() < 0.4:
                text += f"meson.override_dependency('{name}', {inner}_dep)\n"
            if kind == 3:
                text += f"dependency('{self.library()}', required: get_option('extra'))\n"
                options = "option('extra', type: 'boolean', value: true)\n"
                self.files[f"subprojects/{inner}/meson_options.txt"] = options
            self.files[f"subprojects/{inner}/meson.build"] = text
        wrap = f"[wrap-file]\ndirectory = {inner}\nsource_url = http://127.0.0.1:9/{inner}.tar\n"
        wrap += f"source_filename = {inner}.tar\nsource_hash = 0\n"
        if kind == 3:
            more = self.dice.choice(["", ", default_options: ['extra=false']"])
            return f"deps += subproject('{inner}'{more}).get_variable('{inner}_dep')"
        provides = f"\n[provide]\n{name} = {inner}_dep\n"
        if kind == 2 and not any(f"\n{name} = " in text for text in self.files.values()):
            self.files[f"subprojects/{inner}.wrap"] = wrap + provides
            return f"dependency('{name}'{self.dice.choice(['', '', ', allow_fallback: false'])})"
        self.files[f"subprojects/{inner}.wrap"] = wrap
        return f"deps += dependency('{name}', fallback: ['{inner}', '{inner}_dep'])"

    def program(self, folder):
        name = self.library(PROGRAMS)
        if self.dice.random() < 0.15:
            self.files[folder + name] = "#!/bin/sh\n"
        return self.dice.choice(
            [
                f"find_program('{name}')",
                f"find_program('{name}', required: {self.flag()}, native: true)",
                f"find_program(['{self.library(PROGRAMS)}', '{name}'])",
                f"tool = find_program('{name}', required: false)\n"
                f"if {self.flag()} and not tool.found()\n  error('no {name}')\nendif",
            ]
        )

    def with_compiler(self):
        name = self.library()
        self.names.add("cxx")
        return self.dice.choice(
            [
                f"deps += cc.find_library('{name}')",
                f"deps += cc.find_library('{name}', required: {self.feature()})",
                f"found = dependency('{name}', required: false)\n"
                f"if not found.found()\n  found = cc.find_library('{name}')\nendif",
                f"if cc.get_id() == 'msvc'\n  dependency('{name}')\nendif",
                f"add_languages('cpp', native: false, required: {self.flag()})",
            ]
        )

    def other(self, folder):
        name = self.library()
        choices = [
            f"wanted = {self.condition()}",
            f"conf.set10('HAVE_EXTRA', {self.condition()})",
            f"message('''dependency('{name}')\nendif''')  # dependency('{name}')",
            f"dependency({self.condition()} ? '{name}' : '{self.library()}')",
            f"dependency('{name.upper()}-X'.to_lower().split('-')[0])",
            f"deps += {self.flag()} ? dependency('{name}') : dependency('', required: false)",
        ]
        if self.is_recent:
            feature = f"{self.feature()}.enable_auto_if({self.condition()})"
            choices.append(f"dependency('{name}', required: {feature})")
        return self.dice.choice(choices)
