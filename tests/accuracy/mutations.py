"""Small random edits of a recipe. None knows whether its result loads: Spack says that."""

import ast
import functools
import re

DIRECTIVES = """build_system can_splice conflicts depends_on extends license maintainers patch
    provides redistribute requires resource variant version""".split()
VALUES = """None 0 2 -1 1.5 True False "" "none" "build" "@1.0" [] {} [OLD] (OLD,OLD) {OLD} {OLD:1}
    version str Version("1.0") Spec("zlib") OLD+1 OLD%"x" OLD[99] OLD.value OLD() *OLD""".split()
KEYWORDS = """when="+x" when="@:0" type="build" msg="No" default=True multi=True level=0 sha256="0"
    values=("a","b") description="A" url="https://a.test/a.tgz" preferred=True policy="any_of"
    sticky=True destination="../.." patches="a.patch" name="a" checked_by="a" source=True
    git_sparse_paths=["a"] validator=len reverse=True""".split()
BASES = """Package CMakePackage PythonPackage CudaPackage BundlePackage PackageBase object Spec
    AutotoolsPackage PythonExtension GenericBuilder""".split()
BLOCKS = [
    'with when("+x"):',
    'with when("@:0"):',
    'with when("platform=linux"):',
    'with default_args(type="run"):',
    'with default_args(when="@1:"):',
    'with default_args("build"):',
    'with "+x":',
    'if spec.satisfies("+x"):',
    "for _ in range(2):",
    "for _ in 2:",
]
IMPORTS = """import spack.build_systems.cmake; import llnl.util.tty; import spack.llnl.util.tty
    import archspec.cpu; import spack.util.web; import spack.compiler; import urllib2; import json
    from spack.util.prefix import Prefix; from spack.package import CMakePackage
    import spack.pkgkit
    from spack.package import tty; from spack.version import VersionBase; from os.path import join
    from spack.pkg.builtin.boost import Boost; from spack.error import InstallError; import os.path
    from spack_repo.builtin.packages.boost.package import Boost; from os import join; import six
    from spack_repo.builtin.build_systems import cmake; from spack.build_systems import python
    from spack.spec import CompilerSpec; from . import helpers; from spack import *"""
STATEMENTS = [
    '_a = {"a": 1}["b"]',
    '_a = {"a": 1}.get("b")',
    "_a = [1, 2][2]",
    "_a = 1 / 0",
    '_a = int("1.2")',
    '_a = "a" + 1',
    '_a = "{} {}".format(1)',
    '_a = "%s %s" % "a"',
    '_a, _b = "a.b.c".split(".")',
    '_a = ", ".join([1, 2])',
    '_a = Version("1.2").up_to(1)',
    '_a = Version("1.2").split(".")',
    '_a = Spec("zlib@@1")',
    "_a = self.spec",
    "_a = prefix.bin",
    "_a = [homepage for _ in range(2)]",
    "_a = (lambda f: f(f))(lambda f: f(f))",
    'assert 1 > 2, "no"',
    'raise InstallError("no")',
    'executables = ["^a$"]',
    'libraries = ["liba"]',
    'tags = "e4s"',
    'maintainers = ["a"]',
    'license = "MIT"',
    'version = "1.0"',
    "has_code = False",
    'license("MIT")',
    'license("MIT", when="@0:")',
    'generator("ninja")',
    "redistribute(source=False)",
    'redistribute(source=False, when="+x")',
    'depends_on("c", type="build")',
    'depends_on("cxx")',
    'depends_on("NAME")',
    'provides("NAME")',
    'variant("x", values=any_combination_of("a", "none"))',
    'variant("x", values=disjoint_sets(("a",), ("b",)).prohibit_empty_set())',
    'variant("x", default="a", values=("a", conditional("b", when="@2:")))',
    'resource(name="a", sha256="0")',
    'patch("https://a.test/a.patch.gz", sha256="0")',
]


class Recipe:
    """A recipe's text, and the parts of it that run when it is imported."""

    def __init__(self, name, text):
        self.name = name
        self.text = text
        self.tree = ast.parse(text)
        self.starts = [0, *(m.end() for m in re.finditer("\n", text))]

    @functools.cached_property
    def loaded(self):
        nodes = [self.tree]
        for node in nodes:
            skipped = node.body if isinstance(node, ast.FunctionDef) else []
            nodes += [child for child in ast.iter_child_nodes(node) if child not in skipped]
        return nodes

    def of(self, *kinds):
        return [node for node in self.loaded if isinstance(node, kinds)]

    def span(self, node):
        begin = self.starts[node.lineno - 1] + node.col_offset
        return begin, self.starts[node.end_lineno - 1] + node.end_col_offset

    def source(self, node):
        return self.text[slice(*self.span(node))]

    def replace(self, node, text):
        begin, end = self.span(node)
        return self.text[:begin] + text + self.text[end:]

    def before(self, statement, line):
        indent = " " * statement.col_offset
        return self.replace(statement, f"{line}\n{indent}{self.source(statement)}")

    def statements(self):
        simple = self.of(ast.Expr, ast.Assign, ast.Import, ast.ImportFrom)
        return [s for s in simple if not (isinstance(s, ast.Expr) and is_string(s.value))]

    def call(self, rng):
        """Each function is as likely as any other, however often it is called."""
        calls = self.of(ast.Call)
        callee = rng.choice(sorted({ast.unparse(call.func) for call in calls}))
        return rng.choice([call for call in calls if ast.unparse(call.func) == callee])

    def arguments(self, call):
        return [self.source(argument) for argument in [*call.args, *call.keywords]]

    def with_arguments(self, call, arguments):
        return self.replace(call, f"{self.source(call.func)}({', '.join(arguments)})")


def is_string(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def misspelt(rng, text):
    word = rng.choice(list(re.finditer(r"[A-Za-z_]{2,}", text)))
    at = rng.randrange(word.start(), word.end() - 1)
    a, b = text[at : at + 2]
    return text[:at] + rng.choice([b, b + a, a + a + b, a.swapcase() + b]) + text[at + 2 :]


def misspell_name(rng, recipe):
    node = rng.choice(recipe.of(ast.Name))
    return recipe.replace(node, misspelt(rng, node.id))


def misspell_attribute(rng, recipe):
    node = rng.choice(recipe.of(ast.Attribute))
    return recipe.replace(node, f"{recipe.source(node.value)}.{misspelt(rng, node.attr)}")


def misspell_keyword(rng, recipe):
    node = rng.choice([k for k in recipe.call(rng).keywords if k.arg])
    return recipe.replace(node, f"{misspelt(rng, node.arg)}={recipe.source(node.value)}")


def misspell_import(rng, recipe):
    node = rng.choice(recipe.of(ast.Import, ast.ImportFrom))
    return recipe.replace(node, misspelt(rng, recipe.source(node)))


def misspell_in_method(rng, recipe):
    body = ast.walk(rng.choice(recipe.of(ast.FunctionDef)).body[-1])
    node = rng.choice([node for node in body if isinstance(node, ast.Name)])
    return recipe.replace(node, misspelt(rng, node.id))


def rename_class(rng, recipe):
    name = rng.choice(recipe.of(ast.ClassDef)).name
    return recipe.text.replace(f"class {name}(", f"class {misspelt(rng, name)}(")


def change_bases(rng, recipe):
    cls = rng.choice([cls for cls in recipe.of(ast.ClassDef) if cls.bases])
    bases = [recipe.source(base) for base in cls.bases]
    imported = [a.asname or a.name for i in recipe.of(ast.ImportFrom) for a in i.names]
    bases.append(rng.choice([*BASES, *[name for name in imported if name != "*"] * 4]))
    rng.shuffle(bases)
    begin, end = recipe.span(cls.bases[0])[0], recipe.span(cls.bases[-1])[1]
    return recipe.text[:begin] + ", ".join(bases[rng.randrange(2) :]) + recipe.text[end:]


def change_value(rng, recipe):
    call = recipe.call(rng)
    node = rng.choice([*call.args, *(keyword.value for keyword in call.keywords)])
    return recipe.replace(node, rng.choice(VALUES).replace("OLD", recipe.source(node)))


def change_operand(rng, recipe):
    holder = rng.choice(recipe.of(ast.For, ast.BinOp, ast.Subscript, ast.Assign, ast.Tuple))
    node = rng.choice([n for n in ast.iter_child_nodes(holder) if isinstance(n, ast.expr)])
    return recipe.replace(node, rng.choice(VALUES).replace("OLD", recipe.source(node)))


def change_string(rng, recipe):
    node = rng.choice([node for node in ast.walk(recipe.call(rng)) if is_string(node)])
    text = node.value
    at = rng.choice([0, len(text), *(m.start() for m in re.finditer(r"\W", text))])
    mark = rng.choice(["", "", *"@+~%^:=,. -/{}", "@1", " +x", " %gcc", " ^zlib"])
    return recipe.replace(node, repr(text[:at] + mark + text[at + rng.randrange(2) :]))


def drop_argument(rng, recipe):
    call = recipe.call(rng)
    arguments = recipe.arguments(call)
    arguments.remove(rng.choice(arguments))
    return recipe.with_arguments(call, arguments)


def drop_keyword(rng, recipe):
    node = rng.choice(recipe.call(rng).keywords[:1])
    return recipe.replace(node, recipe.source(node.value))


def add_argument(rng, recipe):
    call = recipe.call(rng)
    arguments = recipe.arguments(call)
    if rng.randrange(3):
        return recipe.with_arguments(call, [*arguments, rng.choice(KEYWORDS)])
    return recipe.with_arguments(call, [recipe.source(rng.choice(call.args)), *arguments])


def swap_directive(rng, recipe):
    return recipe.replace(recipe.call(rng).func, rng.choice(DIRECTIVES))


def drop_statement(rng, recipe):
    return recipe.replace(rng.choice(recipe.of(ast.Assign, ast.Import, ast.ImportFrom)), "pass")


def repeat_statement(rng, recipe):
    statement = rng.choice(recipe.statements())
    copy = re.sub(r"@\d+[\d.:]*", rng.choice([r"\g<0>", "@:0"]), recipe.source(statement), count=1)
    return recipe.before(statement, copy)


def move_statement(rng, recipe):
    moved, place = rng.choice(recipe.statements()), rng.choice(recipe.statements())
    lines = recipe.before(place, ast.unparse(moved)).split("\n")
    first = moved.lineno - 1 + (place.lineno <= moved.lineno)
    lines[first : first + moved.end_lineno - moved.lineno + 1] = [" " * moved.col_offset + "pass"]
    return "\n".join(lines)


def wrap_in_block(rng, recipe):
    call = recipe.call(rng)
    statement = rng.choice([s for s in recipe.of(ast.Expr) if s.value is call])
    return recipe.replace(statement, f"{rng.choice(BLOCKS)} {recipe.source(statement)}")


def change_decorator(rng, recipe):
    node = rng.choice(rng.choice(recipe.of(ast.FunctionDef)).decorator_list)
    old = recipe.source(node)
    new = [old.partition("(")[0], f"{old}()", f'when("@1:")\n    @{old}', f"{old}\n    @property"]
    return recipe.replace(node, rng.choice(new))


def add_import(rng, recipe):
    line = rng.choice(re.split(r";|\n", IMPORTS)).strip()
    return recipe.before(rng.choice(recipe.of(ast.Import, ast.ImportFrom)), line)


def add_statement(rng, recipe):
    line = rng.choice(STATEMENTS).replace("NAME", recipe.name)
    return recipe.before(rng.choice([s for s in recipe.statements() if s.col_offset]), line)


def slip_of_syntax(rng, recipe):
    found = rng.choice(list(re.finditer(r'[(),:="\[\]]|(?<=\n) ', recipe.text)))
    return (
        recipe.text[: found.start()] + rng.choice(["", found[0] * 2]) + recipe.text[found.end() :]
    )


# Those that stand twice have the most ways to go wrong.
MUTATIONS = [
    *(misspell_name, misspell_attribute, misspell_keyword, misspell_import, misspell_in_method),
    *(rename_class, change_bases, change_operand, change_decorator, slip_of_syntax, add_import),
    *(drop_argument, drop_keyword, swap_directive, drop_statement, repeat_statement),
    *(move_statement, wrap_in_block),
    *(change_value, change_string, add_argument, add_statement) * 2,
]


def mutate(rng, mutation, recipe):
    """The changed text; None if the recipe has no place for this mutation."""
    try:
        text = mutation(rng, recipe)
    except IndexError:  # From a choice among nothing.
        return None
    return text if text != recipe.text else None
