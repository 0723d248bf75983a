"""Writes seeded random projects of setuptools, in the styles of real ones.

Some of the styles are beyond what spacklint follows, such as configparser and subprocesses. It may
miss their needs, but must not be certain of a wrong one.
"""

import json
import random
import textwrap

NAMES = (
    "alder birch cedar Daphne elm_tree fir.cone ginkgo hazel-nut ivy juniper kapok larch".split()
)
NAMES += "maple nutmeg oak pine quince rowan spruce teak ulmus vine willow yew zelkova".split()
RANGES = ["", "", "", ">=1.2", ">=2.0,<3", " >= 0.9", "~=1.4", "==3.*", "!=1.5,>1", "[all]>=4"]
MARKERS = [
    'python_version < "3.8"',
    'python_version >= "3.9"',
    'python_version > "3"',
    'python_version in "2.7 3.5"',
    'python_full_version < "3.11.0a7"',
    '"3.6" <= python_version',
    'sys_platform == "win32"',
    'sys_platform != "darwin" and python_version != "3.4"',
    '"linux" in sys_platform or os_name == "nt"',
    'platform_machine != "s390x"',
    'platform_python_implementation == "PyPy"',
    '(platform_system == "Linux" or platform_system == "Darwin") and python_version ~= "3.7"',
]
# The judge runs each project with this variable unset, and then set.
SWITCH = "DEMO_SWITCH"
TESTS = [
    "sys.version_info < (3, 8)",
    "sys.version_info >= (3, 7)",
    "sys.version_info[0] == 2",
    "sys.version_info[:2] <= (3, 4)",
    "sys.version_info.major >= 3",
    "sys.version_info > (3,) and sys.version_info.minor < 20",
    "sys.version[0] == '3'",
    "sys.hexversion < 0x03050000",
    "sys.platform == 'win32'",
    "sys.platform.startswith('linux')",
    "not sys.platform.startswith('win')",
    "'darwin' in sys.platform",
    "os.name == 'posix'",
    "platform.system() != 'Windows'",
    "platform.system().lower() in ('darwin', 'windows')",
    "platform.python_implementation() == 'CPython'",
    "os.path.exists('README.rst')",
    "os.path.isfile(os.path.join(here, 'MANIFEST.none'))",
    "hasattr(sys, 'pypy_version_info')",
    "{'test', 'pytest'}.intersection(sys.argv)",
    f"os.environ.get('{SWITCH}')",
    f"os.getenv('{SWITCH}', '0') == '1'",
    f"'{SWITCH}' not in os.environ",
]
# Each sets `{v}` to the requirements in the file `{f}`.
FILE_READERS = [
    "{v} = open('{f}').read().splitlines()",
    "with open('{f}') as f:\n    {v} = f.read().split('\\n')",
    "with open(os.path.join(here, '{f}')) as f:\n    {v} = f.readlines()",
    "with io.open('{f}', encoding='utf-8') as f:\n"
    "    {v} = [l.strip() for l in f if l.strip() and not l.startswith('#')]",
    "{v} = (Path(__file__).parent / '{f}').read_text().strip().splitlines()",
    "{v} = Path(__file__).resolve().with_name('setup.py').parent.joinpath('{f}')"
    ".read_text().split('\\n')",
    "{v} = list(filter(None, map(str.strip, open('{f}'))))",
    "{v} = []\nfor line in codecs.open('{f}', 'r', 'utf-8'):\n"
    "    line = line.split('#')[0].strip()\n"
    "    if not line:\n        continue\n    {v}.append(line)",
    "def lines_{v}(name):\n    with open(name, 'rb') as f:\n"
    "        for line in f.read().decode('utf-8').splitlines():\n"
    "            if line and not re.match(r'\\s*(#|-e )', line):\n                yield line\n"
    "{v} = list(lines_{v}('{f}'))",
    "try:\n    with open('{f}') as f:\n        {v} = f.read().splitlines()\nexcept IOError:\n"
    "    {v} = []",
    "{v} = open('{f}').read().splitlines() if os.path.exists('{f}') else []",
    "{v} = re.findall(r'(?m)^\\w.*$', open('{f}').read())",
    "f = open('{f}')\n{v} = []\nwhile True:\n    line = f.readline()\n    if not line:\n"
    "        break\n"
    "    {v}.append(line.rstrip())\nf.close()",
]
PREAMBLES = [
    "long_description = open(os.path.join(here, 'README.rst')).read()",
    "version = re.search(r'__version__ = [\\'\"](.*)[\\'\"]', "
    "open('demo/__init__.py').read(), re.M)[1]",
    "about = {}\nwith open(os.path.join(here, 'demo', '__init__.py')) as f:\n"
    "    exec(f.read(), about)",
    "if sys.argv[-1] == 'publish':\n    print('use twine')\n    sys.exit()",
    "if sys.version_info < (3, 6):\n    raise RuntimeError('Python 3.6 is needed')",
    "try:\n    import pypandoc_not_there\n    text = 'converted'\nexcept ImportError:\n"
    "    text = ''",
    "data = []\nfor root, folders, names in os.walk('demo'):\n"
    "    data += [n for n in names if n.endswith('.dat')]",
    "class Clean(setuptools.Command):\n    user_options = []\n\n    def run(self):\n        pass",
    "if os.path.exists('MANIFEST'):\n    os.remove('MANIFEST')",
    f"flags = ['-O2']\nif os.environ.get('{SWITCH}'):\n    flags.append('-g')",
]
HEADING = """\
import codecs, glob, io, os, platform, re, sys
from pathlib import Path

import setuptools
{}

here = os.path.abspath(os.path.dirname(__file__))
"""
IMPORTS = [
    "from setuptools import Extension, setup",
    "try:\n    from setuptools import Extension, setup\nexcept ImportError:\n"
    "    from distutils.core import Extension, setup",
    "from distutils.core import setup\nfrom distutils.extension import Extension",
    "setup, Extension = setuptools.setup, setuptools.Extension",
]


def indent(text):
    return textwrap.indent(text, "    ")


class Project:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.names = self.dice.sample(NAMES, len(NAMES)) + [f"spare{i}" for i in range(100)]
        self.files = {"README.rst": "Demo\n", "demo/__init__.py": "__version__ = '1.0'\n"}
        self.code = self.dice.sample(PREAMBLES, self.dice.randint(0, 4))
        self.arguments = {}
        self.options = []
        self.pick((10, self.script_alone), (2, self.with_setup_cfg), (3, self.with_pyproject))()
        if self.chance(0.15):
            stale = "".join(f"Requires-Dist: {each}\n" for each in self.some())
            self.files["PKG-INFO"] = f"Metadata-Version: 2.1\nName: demo\nVersion: 1.0\n{stale}"
        if self.chance(0.1):
            self.files = {name: text.replace("\n", "\r\n") for name, text in self.files.items()}

    def chance(self, share):
        return self.dice.random() < share

    def pick(self, *weighted):
        return self.dice.choices([each for _, each in weighted], [n for n, _ in weighted])[0]

    def one(self):
        marker = f"; {self.dice.choice(MARKERS)}" if self.chance(0.2) else ""
        return self.names.pop(0) + self.dice.choice(RANGES) + marker

    def some(self):
        return [self.one() for _ in range(self.dice.randint(1, 4))]

    def requirements_file(self):
        name = self.dice.choice(["requirements{}.txt", "requirements/part{}.txt", "deps{}.in"])
        name = name.format(len(self.files))
        comment = "# What it runs with.\n\n" if self.chance(0.4) else ""
        self.files[name] = comment + "\n".join(self.some()) + self.dice.choice(["", "\n"])
        return name

    def first_list(self, v):
        """Gives code that sets the variable `v` to a list of requirements."""
        some = self.some()
        style = self.pick(
            (12, "literal"), (10, "file"), (2, "module"), (1, "exec"), (2, "table"), (1, "text"),
            (1, "function"), (1, "class"), (1, "other"),
        )  # fmt: skip
        if style == "file":
            return self.dice.choice(FILE_READERS).format(v=v, f=self.requirements_file())
        if style == "module":
            self.files[f"demo/_{v}.py"] = f"NEEDS = {some!r}\n"
            return self.dice.choice(
                [
                    f"from demo._{v} import NEEDS as {v}",
                    f"sys.path.insert(0, os.path.join(here, 'demo'))\nimport _{v}\n"
                    f"{v} = _{v}.NEEDS",
                    f"import demo._{v}\n{v} = list(demo._{v}.NEEDS)",
                ]
            )
        if style == "exec":
            self.files[f"demo/{v}_info.py"] = f"{v} = {some!r}\n"
            return f"exec(compile(open('demo/{v}_info.py').read(), 'info', 'exec'))"
        if style == "table":
            table = {self.names.pop(0): f"1.{i}" for i in range(3)}
            form = self.dice.choice(["f'{k}>={n}'", "'%s>=%s' % (k, n)", "'{}>={}'.format(k, n)"])
            return f"OLDEST = {table!r}\n{v} = [{form} for k, n in sorted(OLDEST.items())]"
        if style == "text":
            return f"{v} = '''\n" + "\n".join(some) + "\n'''.strip().splitlines()"
        if style == "function":
            return (
                f"def find_{v}():\n    found = {some!r}\n    if {self.dice.choice(TESTS)}:\n"
                f"        return found + {self.some()!r}\n    return found\n{v} = find_{v}()"
            )
        if style == "class":
            return self.dice.choice(
                [
                    f"class Info:\n    needs = {some!r}\n{v} = Info.needs",
                    f"class Info:\n    def __init__(self):\n        self.needs = {some!r}\n"
                    f"{v} = Info().needs",
                ]
            )
        if style == "other":
            self.files[f"{v}.json"] = json.dumps({"needs": some})
            self.files[f"{v}.ini"] = "[DEFAULT]\nneeds =\n" + indent("\n".join(some)) + "\n"
            return self.dice.choice(
                [
                    f"import json\n{v} = json.load(open('{v}.json'))['needs']",
                    f"import ast\n{v} = ast.literal_eval(open('{v}.json').read())['needs']",
                    f"import configparser\nini = configparser.ConfigParser()\nini.read('{v}.ini')\n"
                    f"{v} = ini['DEFAULT']['needs'].strip().split('\\n')",
                ]
            )
        return f"{v} = {some!r}"

    def change(self, v):
        test, other, one = self.dice.choice(TESTS), self.dice.choice(TESTS), self.one()
        module = self.dice.choice(["argparse", "json", "module_not_there"])
        return self.pick(
            (6, f"if {test}:\n    {v}.append({one!r})"),
            (3, f"if {test}:\n    {v} += [{one!r}]\nelse:\n    {v}.extend([{self.one()!r}])"),
            (2, f"if {test}:\n    {v} = {v} + [{one!r}]\nelif {other}:\n"
                f"    {v}.insert(0, {self.one()!r})"),
            (2, f"{v} = {v} + ([{one!r}] if {test} else [])"),
            (2, f"{v} = [*{v}, {one!r}]"),
            (1, f"if {test}:\n    {v} = []"),
            (1, f"{v}.append({one!r})\nif {test}:\n    {v}.remove({one!r})"),
            (1, f"if {test}:\n    {v} = [r for r in {v} if not "
                "r.lower().startswith(tuple('abcdefg'))]"),
            (1, f"if {test}:\n    del {v}[:1]"),
            (2, f"try:\n    import {module}\nexcept ImportError:\n    {v}.append({one!r})"),
            (1, f"try:\n    os.environ['{SWITCH}']\n    {v}.append({one!r})\nexcept KeyError:\n"
                "    pass"),
            (1, f"def reset():\n    global {v}\n    if {test}:\n        {v} = [{one!r}]\nreset()"),
            (1, f"def add(to):\n    if {test}:\n        to.append({one!r})\nadd({v})"),
            (1, f"{v} = sorted(set({v}))"),
            (1, f"class Trim:\n    def apply(self):\n        if {test}:\n"
                f"            {v}.clear()\nTrim().apply()"),
        )  # fmt: skip

    def add_list(self, v):
        self.code.append(self.first_list(v))
        self.code += [self.change(v) for _ in range(self.pick((5, 0), (3, 1), (1, 2), (1, 3)))]
        return v

    def add_extras(self):
        self.code.append(f"extras = {{'plot': {self.some()!r}, 'fast': {self.one()!r}}}")
        if self.chance(0.3):
            self.code.append(f"extras['net'] = {self.add_list('net')}")
        if self.chance(0.3):
            key = self.dice.choice(["", "old"]) + ":" + self.dice.choice(MARKERS)
            self.code.append(f"extras[{key!r}] = [{self.names.pop(0)!r}]")
        if self.chance(0.3):
            self.code.append(
                "extras['all'] = sorted({r for k, v in extras.items() if ':' not in k\n"
                "                        for r in ([v] if isinstance(v, str) else v)})"
            )
        self.arguments["extras_require"] = "extras"

    def add_extensions(self):
        ending = self.dice.choice([".c", ".c", ".cpp", ".cc"])
        self.files[f"src/fast{ending}"] = ""
        sources = self.dice.choice(
            [
                f"['src/fast{ending}']",
                f"sources=[os.path.join('src', 'fast' + '{ending}')]",
                f"sorted(glob.glob('src/*{ending}'))",
                f"[str(p) for p in Path('src').glob('*{ending}')]",
                f"['src/' + n for n in os.listdir('src') if n.endswith('{ending}')]",
                f"['src/fast{ending}'], optional=True",
            ]
        )
        module = f"Extension('demo.fast', {sources})"
        test = self.dice.choice(TESTS)
        self.code.append(
            self.pick(
                (4, f"modules = [{module}]"),
                (1, f"modules = []\nif {test}:\n    modules.append({module})"),
                (1, f"modules = [] if {test} else [{module}]"),
            )
        )
        self.arguments["ext_modules"] = "modules"

    def write_script(self, named=True):
        if self.chance(0.25):
            self.add_extensions()
        if self.chance(0.15):
            self.arguments["setup_requires"] = repr([self.names.pop(0) + ">=1"])
        pairs = {"packages": "['demo']", **self.arguments}
        if named:
            pairs = {"name": "'demo'", "version": "'1.0'", **pairs}
        keywords = ", ".join(f"{key}={value}" for key, value in pairs.items())
        items = "".join(f"options[{key!r}] = {value}\n" for key, value in pairs.items())
        test = self.dice.choice(TESTS)
        call = self.pick(
            (6, f"setup({keywords})"),
            (2, f"options = dict({keywords})\nsetup(**options)"),
            (1, f"options = {{}}\n{items}setup(**options)"),
            (1, f"options = dict({keywords})\nif {test}:\n    options['zip_safe'] = False\n"
                "setup(**options)"),
            (1, f"options = dict({keywords})\nif {test}:\n"
                "    options.pop('install_requires', None)\nsetup(**options)"),
            (1, f"def run(**more):\n    setup(zip_safe=False, **more)\nrun({keywords})"),
        )  # fmt: skip
        call = self.pick(
            (4, call),
            (2, f"if __name__ == '__main__':\n{indent(call)}"),
            (1, f"def main():\n{indent(call)}\n\nif __name__ == '__main__':\n    main()"),
        )
        heading = HEADING.format(self.dice.choice(IMPORTS))
        self.files["setup.py"] = heading + "\n".join([*self.code, call]) + "\n"

    def script_alone(self, named=True):
        inline = self.chance(0.25)
        self.arguments["install_requires"] = repr(self.some()) if inline else self.add_list("needs")
        if self.chance(0.4):
            self.add_extras()
        if self.chance(0.5):
            self.arguments["python_requires"] = self.dice.choice(
                ["'>=3.7'", "'>=%d.%d' % (3, 8)", "'>=' + '.'.join(map(str, (3, 6)))"]
            )
        self.write_script(named)

    def ini_list(self):
        if self.chance(0.25):
            return f" file: {self.requirements_file()}\n"
        return "\n" + indent("\n".join([*self.some(), "# A comment."])) + "\n"

    def with_setup_cfg(self):
        self.files["setup.cfg"] = (
            "[metadata]\nname = demo\nversion = 1.0\n\n[options]\npackages = demo\n"
            f"python_requires = >=3.5\ninstall_requires ={self.ini_list()}\n"
            f"[options.extras_require]\nmore ={self.ini_list()}"
        )
        if self.chance(0.4):
            self.script_alone(named=False)
        elif self.chance(0.7):
            self.write_script(named=False)

    def with_pyproject(self):
        style = self.pick((4, "static"), (2, "file"), (2, "script"), (1, "none"))
        lines = ["[project]", 'name = "demo"', 'version = "1.0"']
        if style == "static":
            lines += [f"dependencies = {json.dumps(self.some())}", 'requires-python = ">=3.8"']
            lines += ["[project.optional-dependencies]", f"more = {json.dumps(self.some())}"]
        elif style == "file":
            lines += ['dynamic = ["dependencies"]', "[tool.setuptools.dynamic]"]
            lines += [f'dependencies = {{file = ["{self.requirements_file()}"]}}']
        elif style == "script":
            lines += ['dynamic = ["dependencies", "optional-dependencies", "requires-python"]']
        self.files["pyproject.toml"] = "\n".join(
            [*lines, "[tool.setuptools]", 'packages = ["demo"]', ""]
        )
        if style == "script" or self.chance(0.3):
            self.script_alone(named=False)

    def write(self, folder):
        for name, text in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
