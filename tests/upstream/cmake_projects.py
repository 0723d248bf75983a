"""Makes seeded random CMake projects, for cmake_property_test.py.

The statements are those of real projects, whether or not spacklint can follow them. Each package
is asked for in one place only, so a need that is found tells which branch was taken.
"""

import random

PACKAGES = [f"Dep{first}{second}" for first in "abcdef" for second in "ghjkmnpqrs"]
FLAGS = ["WITH_MPI", "USE_GUI", "DEMO_TESTS", "DEMO_IO", "ENABLE_NET", "BUILD_TOOLS", "shared"]
TEXTS = ["BACKEND", "DEMO_KIND", "mode"]
LISTS = ["PARTS", "DEMO_LIBS", "extras"]
WORDS = ["cpu", "gpu", "serial", "MPI", "GUI", "IO", "net-2", "WITH_MPI", "mode"]
TRUTHS = ["ON", "OFF", "ON", "OFF", "TRUE", "FALSE", "1", "0", "yes", "no", '""']
VERSIONS = ["2.8.12", "3.0", "3.5", "3.10", "3.12...3.20", "3.13", "3.16", "3.18", "3.21", "3.24"]
MODULES = {
    "CMakeDependentOption": "cmake_dependent_option",
    "FeatureSummary": "add_feature_info",
    "FetchContent": "FetchContent_Declare",
    "ExternalProject": "ExternalProject_Add",
}
HEAD = """\
cmake_policy(SET CMP0057 NEW)
cmake_policy(SET CMP0140 NEW)
set(COUNT 1)"""


class Project:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.files = {}
        self.unused = self.dice.sample(PACKAGES, len(PACKAGES))
        # The packages that each machine has, those that only one has, and those that may be needs
        # though no REQUIRED says so, or no needs though one does.
        self.installed = set()
        self.optional = (set(), set())
        self.guarded = set()
        self.calls = []
        self.count = 0
        self.folder = ""
        self.within = ()
        self.options = self.recipe_options()
        self.files["VERSION"] = self.pick("1.4.2", "2.0.1")
        self.files["CMakeLists.txt"] = self.top()

    def pick(self, *choices):
        return self.dice.choice(choices)

    def fresh(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def flag(self):
        return self.pick(*FLAGS)

    def text(self):
        return self.pick(*TEXTS)

    def list(self):
        return self.pick(*LISTS)

    def word(self):
        return self.pick(*WORDS)

    def words(self):
        return " ".join(self.dice.sample(WORDS, self.pick(1, 2, 3)))

    def truth(self):
        return self.pick(*TRUTHS)

    def recipe_options(self):
        """Each is a name, a type that may be empty, and a value."""
        flags = self.dice.sample(FLAGS, self.pick(0, 1, 2, 3))
        options = [
            (name, self.pick(":BOOL", ":BOOL", ""), self.pick("ON", "OFF")) for name in flags
        ]
        return options + [("BACKEND", ":STRING", self.word())] * self.pick(0, 1)

    def top(self):
        lines = [f"cmake_minimum_required(VERSION {self.pick(*VERSIONS)})"]
        lines += ['set(CMAKE_BUILD_TYPE Debug CACHE STRING "")'] * self.pick(0, 1)
        lines += ["project(demo VERSION 1.4.2 LANGUAGES NONE)", HEAD]
        lines.append(
            self.pick(
                "list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)",
                'set(CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/cmake" ${CMAKE_MODULE_PATH})',
                'list(INSERT CMAKE_MODULE_PATH 0 "${demo_SOURCE_DIR}/cmake/")',
            )
        )
        lines += [self.declaration() for _ in range(self.pick(3, 5, 7))]
        lines += [self.definition() for _ in range(self.pick(0, 1, 2))]
        lines.append(self.block(self.pick(8, 12, 16)))
        everything = "".join([*lines, *self.files.values()])
        used = [f"include({name})\n" for name, command in MODULES.items() if command in everything]
        return "\n".join(lines).replace(HEAD, "".join(used) + HEAD) + "\n"

    def block(self, size=None, within=None):
        outer, calls = self.within, len(self.calls)
        self.within += (within,) if within else ()
        kinds = [(self.declaration, 3), (self.assignment, 7), (self.need, 5), (self.other, 2)]
        kinds += [(self.rare_assignment, 1), (self.call, 3 * bool(self.calls))]
        kinds += [(self.leave, 1 * bool(self.within))]
        if len(self.within) < 3:
            kinds += [(self.branch, 9), (self.loop, 2), (self.nested, 3), (self.definition, 1)]
        makers, weights = zip(*kinds)
        chosen = self.dice.choices(makers, weights, k=size or self.pick(1, 2, 2, 3, 4))
        text = "\n".join(make() for make in chosen)
        self.within = outer
        del self.calls[calls:]
        return text

    def atom(self):
        if self.dice.random() < 0.5:
            return self.flag()
        if self.dice.random() < 0.12:
            # Only the machine decides these.
            return self.pick(
                "DEFINED ENV{DEMO_SITE}",
                '"$ENV{DEMO_SITE}" STREQUAL "lab"',
                'EXISTS "$ENV{HOME}/sdk"',
                'CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86|aarch)"',
                'CMAKE_GENERATOR MATCHES "Ninja"',
            )
        return self.pick(
            f'{self.text()} STREQUAL "{self.word()}"',
            f"{self.text()} STREQUAL {self.word()}",
            f'"${{{self.text()}}}" STREQUAL "{self.word()}"',
            f'"x${{{self.text()}}}" STREQUAL "x"',
            f'{self.text()} MATCHES "{self.pick("^[cg]pu$", "MPI|IO", "-[0-9]+", "^.e")}"',
            f'"{self.word()}" IN_LIST {self.list()}',
            f"{self.text()} IN_LIST {self.list()}",
            f"DEFINED {self.pick(self.flag(), self.text())}",
            f"DEFINED CACHE{{{self.flag()}}}",
            f'"${{{self.flag()}}}"',
            self.list(),
            f"COUNT {self.pick('GREATER', 'LESS', 'EQUAL', 'GREATER_EQUAL')} {self.pick(0, 1, 2)}",
            f"PROJECT_VERSION {self.pick('VERSION_LESS', 'VERSION_GREATER')} 1.10",
            f"CMAKE_VERSION VERSION_LESS {self.pick('3.12', '3.20')}",
            f'CMAKE_BUILD_TYPE STREQUAL "{self.pick("Debug", "Release")}"',
            self.pick("WIN32", "APPLE", "UNIX", "MSVC", 'CMAKE_SYSTEM_NAME STREQUAL "Linux"'),
            self.pick("TARGET core", "COMMAND helper1", "POLICY CMP0074", "BUILD_TESTING"),
            self.pick("PROJECT_IS_TOP_LEVEL", "CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR"),
            f'EXISTS "${{PROJECT_SOURCE_DIR}}/{self.pick("VERSION", "ext/a/CMakeLists.txt")}"',
        )

    def condition(self, depth=0):
        def term():
            inner = depth < 1 and self.dice.random() < 0.1
            atom = f"({self.condition(1)})" if inner else self.atom()
            return self.pick("", "", "NOT ") + atom

        more = self.pick(0, 0, 0, 0, 0, 1, 1, 1, 2, 3)
        return term() + "".join(f" {self.pick('AND', 'OR')} {term()}" for _ in range(more))

    def declaration(self):
        flag, text, truth = self.flag(), self.text(), self.truth()
        return self.pick(
            f'option({flag} "A part" {truth})',
            f'option({flag} "A part" {truth})',
            f'OPTION({flag} "A part")',
            f'option({flag} "A part" ${{{self.flag()}}})',
            f'set({flag} {truth} CACHE BOOL "A part")',
            f'set({text} "{self.word()}" CACHE STRING [[The "kind"]])',
            f'set({self.list()} {self.words()} CACHE STRING "")',
            f'cmake_dependent_option({flag} "" {truth} "{self.flag()};NOT {self.flag()}" OFF)',
            f"if(NOT DEFINED {flag})\nset({flag} {truth})\nendif()",
        )

    def assignment(self):
        flag, text, items, word = self.flag(), self.text(), self.list(), self.word()
        scoped = "function" in self.within or "folder" in self.within
        return self.pick(
            f"set({flag} {self.truth()})",
            f"set({flag} {self.truth()}) # set({flag} ON)",
            f"set({flag} ${{{self.flag()}}})",
            f"set({flag} {self.truth()}{' PARENT_SCOPE' * scoped})",
            f'set({flag} {self.truth()} CACHE BOOL "" FORCE)',
            f'set({flag} {self.truth()} CACHE INTERNAL "")',
            f"unset({flag}{self.pick('', ' CACHE')})",
            f"set({text} {word})",
            f'set({text} "${{{self.text()}}}"{" PARENT_SCOPE" * scoped})',
            f"set({self.pick('WITH', 'USE', 'DEMO')}_${{{text}}} {self.truth()})",
            f'string({self.pick("TOUPPER", "TOLOWER")} "${{{self.text()}}}" {text})',
            f'string(REPLACE "pu" "" {text} "${{{text}}}")',
            f'string(REGEX REPLACE "^([a-z]+)-.*" "\\\\1" {text} "${{{self.text()}}}")',
            f'string(REGEX MATCH "[A-Z]+" {text} "${{{items}}}")',
            f'string(COMPARE EQUAL "${{{text}}}" "{word}" {flag})',
            f'string(FIND "${{{items}}}" "{word}" COUNT)',
            f"set({items} {self.words()})",
            f"set({items} ${{{items}}} {word})",
            f"list({self.pick('APPEND', 'APPEND', 'PREPEND', 'REMOVE_ITEM')} {items} {word})",
            f"list({self.pick('REMOVE_DUPLICATES', 'REVERSE', 'SORT')} {items})",
            f"list(LENGTH {items} COUNT)",
            f"list(FIND {items} {word} COUNT)",
            f"if({items})\nlist(GET {items} {self.pick(0, -1)} {text})\nendif()",
            'math(EXPR COUNT "(${COUNT} + 1) % 3")',
        )

    def rare_assignment(self):
        flag, text, items, word = self.flag(), self.text(), self.list(), self.word()
        target, truth = self.fresh("held"), self.pick("ON", "OFF")
        template = f"cmake/{target}.cmake.in"
        self.files[template] = f"set({flag} @{self.flag()}@)\n"
        return self.pick(
            f"execute_process(COMMAND echo {word} OUTPUT_VARIABLE {text}\n"
            "  OUTPUT_STRIP_TRAILING_WHITESPACE)",
            f"execute_process(COMMAND false RESULT_VARIABLE {flag})",
            f"file(STRINGS ${{CMAKE_SOURCE_DIR}}/VERSION {text})",
            "file(READ ${CMAKE_SOURCE_DIR}/VERSION PROJECT_VERSION)",
            f"get_filename_component({text} src/{word}.tar.gz NAME_WE)",
            f"set(path a/{word})\ncmake_path(GET path FILENAME {text})",
            f'string(JSON {flag} GET [[{{"a": true}}]] a)',
            f'string(CONFIGURE "@{self.text()}@" {text})',
            f'string(SUBSTRING "{word}" 0 2 {text})',
            f'string(APPEND {text} "pu")',
            f"list(POP_{self.pick('FRONT', 'BACK')} {items} {text})",
            f'list(FILTER {items} EXCLUDE REGEX "pu$")',
            f"list(TRANSFORM {items} {self.pick('TOUPPER', 'REPLACE c g')})",
            f'set({items} "{self.words()}")\nseparate_arguments({items})',
            'math(EXPR COUNT "1 << 1")',
            f"set_property(GLOBAL APPEND PROPERTY DEMO_ALL {word})\n"
            f"get_property({items} GLOBAL PROPERTY DEMO_ALL)",
            f"set_property(DIRECTORY PROPERTY MARK {truth})\nget_directory_property({flag} MARK)",
            f"if(NOT TARGET {target})\nadd_library({target} INTERFACE)\nendif()\n"
            f"get_target_property({flag} {target} INTERFACE_SOURCES)",
            f"if(DEFINED CACHE{{{flag}}})\n"
            f"set_property(CACHE {flag} PROPERTY VALUE {truth})\nendif()",
            f'cmake_language(EVAL CODE "set({flag} {truth})")',
            f"cmake_language(CALL set {flag} {truth})",
            f"set(ENV{{DEMO_MODE}} {word})\nset({text} $ENV{{DEMO_MODE}})",
            f"find_program({flag} no-such-program)",
            f"configure_file(${{CMAKE_SOURCE_DIR}}/{template} made.cmake @ONLY)\n"
            "include(${CMAKE_CURRENT_BINARY_DIR}/made.cmake)",
            f"cmake_policy(SET {self.pick('CMP0054', 'CMP0077', 'CMP0126')} NEW)",
            f"cmake_policy(SET {self.pick('CMP0077', 'CMP0126')} OLD)",
        )

    def other(self):
        return self.pick(
            f'message(STATUS "{self.flag()} is ${{{self.flag()}}} (see \\"README\\")")',
            f"mark_as_advanced({self.flag()})",
            f'add_feature_info(part {self.flag()} "A part")',
            "if(NOT TARGET core)\nadd_library(core INTERFACE)\nendif()",
            "#[[ find_package(Depag REQUIRED)\n]]",
            "set(BUILDNAME x)\nset(SITE x)\ninclude(CTest)",
            'if(NOT UNIX)\nmessage(FATAL_ERROR "No such platform")\nendif()',
            'if(EXISTS /no/such/file)\nmessage(FATAL_ERROR "Remove it")\nendif()',
        )

    def package(self, is_installed=True):
        name = self.unused.pop() if self.unused else "Threadless"
        if is_installed or name == "Threadless":
            self.installed.add(name)
        return name

    def need(self):
        kind = self.dice.choices(
            ["required", "language", "optional", "guarded", "module", "bundled", "inner"],
            [12, 1, 2, 2, 2, 1, 0.3 * (not self.within)],
        )[0]
        if kind == "language":
            return f"enable_language({self.pick('C', 'CXX', 'Fortran', 'Fortran OPTIONAL')})"
        name = self.package(kind not in ("bundled", "optional"))
        if kind == "required":
            tail = self.pick("REQUIRED", "1.2 REQUIRED", "CONFIG REQUIRED", "REQUIRED COMPONENTS a")
            line = f"find_package({name} {tail})"
            return self.pick(*[line] * 6, f"if(NOT TARGET {name}::all)\n{line}\nendif()")
        if kind == "optional":
            self.pick(*self.optional).add(name)
            return self.pick(
                f"find_package({name} QUIET)",
                f"find_package({name})\nset({self.flag()} ${{{name}_FOUND}})",
                f"find_package({name})\nif({name}_FOUND)\n{self.assignment()}\nendif()",
                f"find_package({name})\nif(NOT {name}_FOUND)\n{self.need()}\nendif()",
            )
        self.guarded.add(name)
        if kind == "guarded":
            error = f'message({self.pick("FATAL_ERROR", "SEND_ERROR", "WARNING")} "No {name}")'
            return f"find_package({name})\n" + self.pick(
                f"if(NOT {name}_FOUND)\n{error}\nendif()",
                f"if({name}_FOUND)\n{self.assignment()}\nelse()\n{error}\nendif()",
                f"if({self.flag()} AND NOT {name}_FOUND)\n{error}\nendif()",
            )
        return getattr(self, kind)(name)

    def module(self, name):
        search = f"find_path({name}_INCLUDE_DIR {name}.h)\n"
        check = (
            "include(FindPackageHandleStandardArgs)\n"
            f"find_package_handle_standard_args({name} {self.pick('DEFAULT_MSG', 'REQUIRED_VARS')}"
            f" {name}_INCLUDE_DIR)\n"
        )
        own = f"set({name}_INCLUDE_DIR ${{CMAKE_SOURCE_DIR}}/cmake)\n"
        self.files[f"cmake/Find{name}.cmake"] = self.pick(
            *[search + check] * 3,
            f"{search}if({name}_INCLUDE_DIR)\nset({name}_FOUND TRUE)\n"
            f'elseif({name}_FIND_REQUIRED)\nmessage(FATAL_ERROR "No {name}")\nendif()\n',
            f"{search}if(NOT {name}_INCLUDE_DIR)\n{own}endif()\n{check}",
            own + check,
            search,
        )
        return f"find_package({name} REQUIRED)"

    def bundled(self, name):
        self.files[f"ext/{name}/CMakeLists.txt"] = f"set({self.flag()} ON)\n"
        self.files[f"ext/{name}/{name}Config.cmake"] = "\n"
        place = f"${{CMAKE_SOURCE_DIR}}/ext/{name}"
        return self.pick(
            f"find_package({name} REQUIRED PATHS {place})",
            f"set({name}_DIR {place})\nfind_package({name} REQUIRED)",
            f"list(APPEND CMAKE_PREFIX_PATH {place})\nfind_package({name} REQUIRED)",
            f"FetchContent_Declare({name} SOURCE_DIR {place} OVERRIDE_FIND_PACKAGE)\n"
            f"find_package({name} REQUIRED)",
        )

    def inner(self, name):
        flag = self.flag()
        self.files[f"{name}-core/CMakeLists.txt"] = (
            f'cmake_minimum_required(VERSION 3.16)\nproject(core NONE)\noption(PART "" ON)\n'
            f"if(PART)\nfind_package({name} REQUIRED)\nendif()\n"
        )
        passed = self.pick("", f"CMAKE_ARGS -DPART=${{{flag}}}", "CMAKE_CACHE_ARGS -DPART:BOOL=OFF")
        return (
            f"ExternalProject_Add({self.fresh('inner')}\n"
            f"  SOURCE_DIR ${{CMAKE_SOURCE_DIR}}/{name}-core"
            f' {passed} BUILD_COMMAND "" INSTALL_COMMAND "")'
        )

    def branch(self):
        parts = [f"if({self.condition()})", self.block(within="if")]
        for _ in range(self.pick(0, 0, 0, 1, 2)):
            parts += [f"elseif({self.condition()})", self.block(within="if")]
        if self.pick(True, False):
            parts += ["else()", self.block(within="if")]
        return "\n".join([*parts, self.pick("endif()", "ENDIF ()")])

    def loop(self):
        kind = self.dice.random()
        if kind < 0.2:
            names = " ".join(self.package() for _ in range(2))
            return f"foreach(name {names})\nfind_package(${{name}} REQUIRED)\nendforeach()"
        body = self.block(within="loop")
        if kind < 0.3:
            i = self.fresh("i")
            return (
                f'set({i} 0)\nwhile({i} LESS 2)\nmath(EXPR {i} "${{{i}}} + 1")\n{body}\nendwhile()'
            )
        items = self.list()
        source = self.pick(
            *[self.words(), f"${{{items}}}", f"IN LISTS {items}"] * 3,
            f"IN LISTS {items} ITEMS cpu",
            "RANGE 1",
            f"IN ZIP_LISTS {items}",
        )
        return f"foreach({self.text()} {source})\n{body}\nendforeach()"

    def leave(self):
        innermost = [each for each in self.within if each != "if"][-1:]
        way = "return()"
        if innermost == ["loop"]:
            way = self.pick("break()", "continue()")
        elif innermost == ["function"]:
            way = self.pick(way, way, f"return(PROPAGATE {self.flag()})")
        elif innermost not in (["folder"], ["file"]):
            return self.other()
        return f"if({self.condition()})\n{way}\nendif()"

    def nested(self):
        kind, name = self.pick("folder", "folder", "file", "file", "block"), self.fresh("part")
        if kind == "block":
            heading = self.pick("", f"PROPAGATE {self.flag()}", "SCOPE_FOR POLICIES")
            return f"block({heading})\n{self.block(within=kind)}\nendblock()"
        # A folder can be added only once.
        if kind == "folder" and not {"loop", "function", "macro", "file"} & set(self.within):
            outer, self.folder = self.folder, f"{self.folder}{name}/"
            own = f"cmake_minimum_required(VERSION {self.pick(*VERSIONS)})\nproject({name} NONE)\n"
            own += "cmake_policy(SET CMP0057 NEW)\ncmake_policy(SET CMP0140 NEW)\n"
            head = self.pick("", "", own)
            self.files[f"{self.folder}CMakeLists.txt"] = head + self.block(4, kind) + "\n"
            self.folder = outer
            return f"add_subdirectory({self.pick('', '${CMAKE_CURRENT_SOURCE_DIR}/')}{name})"
        guard = self.pick("", "", "include_guard()\n", "include_guard(GLOBAL)\n")
        self.files[f"cmake/{name}.cmake"] = guard + self.block(3, "file") + "\n"
        line = self.pick(
            f"include({name})",
            f"include({name} NO_POLICY_SCOPE)",
            f"include(${{CMAKE_SOURCE_DIR}}/cmake/{name}.cmake)",
            f"file(GLOB found ${{CMAKE_SOURCE_DIR}}/c*/{name}.cmake)\ninclude(${{found}})",
        )
        return self.pick(line, line, f"{line}\n{self.assignment()}\n{line}")

    def definition(self):
        kind, name = self.pick("function", "macro"), self.fresh("helper")
        up = " PARENT_SCOPE" * (kind == "function")
        parse = '"OPTIONAL" "NAME;WHEN" "PARTS"'
        parse = self.pick(
            f"ARG {parse} ${{ARGN}}",
            f"PARSE_ARGV 0 ARG {parse}" if up else f"ARG {parse} ${{ARGV}}",
        )
        parameters, body, arguments = self.pick(
            ("", None, lambda: ""),
            (self.text(), None, self.word),
            (self.flag(), None, self.truth),
            (
                "out value",
                f'set(${{out}} "${{value}}"{up})',
                lambda: f"{self.flag()} {self.truth()}",
            ),
            (
                "name default",
                'option(${name} "Use ${name}" ${default})',
                lambda: f"{self.flag()} {self.truth()}",
            ),
            (
                "name when",
                "if(${when})\nfind_package(${name} ${ARGN})\nendif()",
                lambda: f"{self.package()} {self.flag()} {self.pick('REQUIRED', 'REQUIRED', '')}",
            ),
            (
                "name",
                "if(ARGC GREATER 1)\nreturn()\nendif()\n" * bool(up)
                + "find_package(${ARGV0} REQUIRED)",
                lambda: f"{self.package()} {self.pick('', '', 'LATER')}",
            ),
            (
                "",
                f"cmake_parse_arguments({parse})\n"
                "if(NOT ARG_OPTIONAL AND (NOT DEFINED ARG_WHEN OR ARG_WHEN))\n"
                "find_package(${ARG_NAME} REQUIRED ${ARG_PARTS})\nendif()",
                lambda: (
                    f"NAME {self.package()} "
                    + self.pick("", "OPTIONAL", "PARTS a b", f"WHEN ${{{self.flag()}}}")
                ),
            ),
        )

        def written(text):
            return f"{kind}({name} {parameters})\n{text}\nend{kind}()"

        text = written(body or self.block(within=kind))
        if body is None and self.dice.random() < 0.3:
            other = written(self.block(within=kind))
            text = f"if({self.condition()})\n{text}\nelse()\n{other}\nendif()"
        self.calls.append((name, arguments))
        return text

    def call(self):
        name, arguments = self.pick(*self.calls)
        return f"{self.pick(name, name.upper())}({arguments()})"
