"""Describe the Spack that runs this file, as JSON, for tools/renew_tables.py.

The oldest releases need Python 2, so this file has its types in comments.
"""

import ast
import glob
import importlib
import inspect
import json
import os
import re
import sys
import warnings

MYPY = False
if MYPY:
    from typing import Any, Iterator  # noqa: F401

BUILD_SYSTEMS = "spack_repo.builtin.build_systems"
PYTHON_MODULES = "builtins glob os os.path platform re shutil sys".split()
PYTHON_CLASSES = (object, str, list, tuple, dict, set, int, bool, float, type(None))
# Spack's own tests, and libraries that recipes have no use for.
SKIPPED = re.compile(r"spack\.test\b|spack\.vendor\.(?!archspec(\.cpu)?$)[^.]+\.|.*__main__")


def annotation(function, name):
    # type: (Any, str) -> str
    found = getattr(function, "__annotations__", {})
    if not isinstance(found, dict) or name not in found:
        return ""
    return found[name].__name__ if type(found[name]) is type else str(found[name])


def undecorated(function):
    # type: (Any) -> Any
    inner = [getattr(function, "__wrapped__", None)]
    inner += [cell.cell_contents for cell in getattr(function, "__closure__", None) or ()]
    for candidate in inner:
        if inspect.isfunction(candidate) and candidate is not function:
            if candidate.__name__ == function.__name__:
                return undecorated(candidate)
    return function


def parameters(function):
    # type: (Any) -> Any
    """Each parameter as [name, annotation, has a default], or None if Python does not know."""
    if not hasattr(inspect, "signature"):
        if not inspect.isfunction(function):
            return None
        names, star, keywords, defaults = vars(inspect)["getargspec"](function)
        required = len(names) - len(defaults or ())
        found = [[name, "", i >= required] for i, name in enumerate(names)]
        return found + [[s + n, "", False] for s, n in (("*", star), ("**", keywords)) if n]
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return None
    found = []
    for p in signature.parameters.values():
        if p.kind == p.KEYWORD_ONLY and not any(f[0].startswith("*") for f in found):
            found.append(["*", "", False])
        stars = "*" if p.kind == p.VAR_POSITIONAL else "**" if p.kind == p.VAR_KEYWORD else ""
        found.append([stars + p.name, annotation(function, p.name), p.default is not p.empty])
    positional = sum(p.kind == p.POSITIONAL_ONLY for p in signature.parameters.values())
    if positional:
        found.insert(positional, ["/", "", False])
    return found


def routine(kind, function, is_bound=False):
    # type: (str, Any, bool) -> dict[str, Any]
    function = undecorated(getattr(function, "__func__", function))
    found = parameters(function)
    is_directive = getattr(function, "__module__", "") == "spack.directives"
    if found and (is_bound or is_directive and found[0][0] == "pkg") and found[0][0][0] != "*":
        found = found[2:] if found[1:2] == [["/", "", False]] else found[1:]
    # A directive's annotation is that of the closure that it queues.
    is_opaque = is_directive or inspect.isgeneratorfunction(function)
    result = "" if is_opaque else annotation(function, "return")
    return {"kind": kind, "parameters": found, "type": result}


def full_name(cls):
    # type: (Any) -> str
    return "{}.{}".format(cls.__module__, getattr(cls, "__qualname__", cls.__name__))


def describe(value):
    # type: (Any) -> dict[str, Any]
    """A module's global, or an attribute of a class that is no descriptor."""
    if inspect.ismodule(value):
        return {"kind": "module", "module": value.__name__}
    if inspect.isclass(value):
        maker = value.__new__  # type: Any
        is_plain = type(value) is type and maker is object.__new__
        made = routine("class", value.__init__, True) if is_plain else {"kind": "class"}
        return dict(made, type=full_name(value))
    if type(value).__name__ in ("function", "builtin_function_or_method"):
        return routine("function", value)
    found = {"kind": "attribute", "instance": full_name(type(value))}  # type: dict[str, Any]
    if type(value) is str:
        found["words"] = [value]
    elif type(value) in (list, tuple) and all(type(item) is str for item in value):
        found["words"] = list(value)
    return found


def describe_member(value):
    # type: (Any) -> dict[str, Any]
    if isinstance(value, (staticmethod, classmethod)):
        return routine("static", value.__func__, isinstance(value, classmethod))
    if inspect.isfunction(value) or type(value).__name__.endswith(
        ("method_descriptor", "wrapper_descriptor")
    ):
        is_static = type(value).__name__ == "classmethod_descriptor"
        return routine("static" if is_static else "method", value, True)
    if isinstance(value, property):
        return {"kind": "property", "type": annotation(value.fget, "return")}
    if type(value).__name__ == "member_descriptor":
        return {"kind": "attribute"}
    if type(value).__name__ in ("SpecMultiMethod", "InstallPhase"):
        return {"kind": "method"}
    if hasattr(type(value), "__get__"):
        return {"kind": "property"}
    found = describe(value)
    return dict(found, kind="static") if found["kind"] == "function" else found


TREES = {}  # type: dict[str, ast.AST]


def assigned_to_self(cls):
    # type: (Any) -> Iterator[str]
    path = getattr(sys.modules.get(cls.__module__), "__file__", "").rstrip("c")
    if not path.endswith(".py"):
        return
    if path not in TREES:
        with open(path, "rb") as source:
            TREES[path] = ast.parse(source.read())
    for definition in ast.walk(TREES[path]):
        if isinstance(definition, ast.ClassDef) and definition.name == cls.__name__:
            for node in ast.walk(definition):
                if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                    if getattr(node.value, "id", "") == "self":
                        yield node.attr


def describe_class(cls):
    # type: (Any) -> dict[str, Any]
    members = {name: {"kind": "attribute"} for name in assigned_to_self(cls)}
    members.update((name, describe_member(value)) for name, value in list(vars(cls).items()))
    # Only before Python 3.10 does a class inherit these, and the table must not depend on that.
    annotated = [each for each in inspect.getmro(cls) if vars(each).get("__annotations__")]
    for name, member in members.items():
        if member["kind"] == "attribute" and not member.get("type"):
            member["type"] = annotation(annotated[0] if annotated else cls, name)
    return {"bases": [full_name(base) for base in cls.__bases__], "members": members}


def module_names(package, folder):
    # type: (str, str) -> Iterator[str]
    yield package
    for name in sorted(os.listdir(folder)):
        path = os.path.join(folder, name)
        if name.endswith(".py") and name != "__init__.py":
            yield package + "." + name[:-3]
        elif os.path.exists(os.path.join(path, "__init__.py")):
            for inner in module_names(package + "." + name, path):
                yield inner


def warns_of_removal(module):
    # type: (Any) -> bool
    with open(module.__file__.rstrip("c"), "rb") as source:
        return re.search(b"(?m)^warnings\\.warn\\(", source.read()) is not None


def imported(statement):
    # type: (str) -> dict[str, Any]
    names = {}  # type: dict[str, Any]
    exec(statement, names)
    return {name: describe(value) for name, value in names.items() if name != "__builtins__"}


def set_on_module(paths):
    # type: (list[str]) -> dict[str, Any]
    """The globals that the files at `paths` give to recipes."""
    names = {}
    for path in paths:
        with open(path, "rb") as source:
            text = source.read().decode("utf-8")
        if "def setup_dependent_package" in text or "build_environment" in path:
            for name in re.findall(r"(?m)^\s+(?:m|module)\.(\w+) *= ", text):
                names[name] = {"kind": "attribute"}
    return names


def describe_modules(modules, classes):
    # type: (dict[str, Any], Any) -> dict[str, Any]
    classes = list(classes)
    for module in modules.values():
        classes += [value for value in vars(module).values() if isinstance(value, type)]
    ancestors = {base for cls in classes for base in inspect.getmro(cls)}
    return {
        "modules": {
            name: {key: describe(value) for key, value in list(vars(module).items())}
            for name, module in modules.items()
        },
        "classes": {full_name(cls): describe_class(cls) for cls in ancestors},
    }


def schemas():
    # type: () -> dict[str, Any]
    """The schema of each file of the configuration. Releases before 0.13 are left without."""
    try:
        config, env, merged = (
            importlib.import_module("spack." + name)
            for name in ("config", "schema.env", "schema.merged")
        )
    except ImportError:
        return {}
    sections = getattr(config, "SECTION_SCHEMAS", None) or config.section_schemas
    return dict(sections, spack=env.schema, any=merged.schema)


def defaults(root):
    # type: (str) -> dict[str, Any]
    """The sections of the default configuration that all platforms share."""
    found = {}  # type: dict[str, Any]
    for path in glob.glob(os.path.join(root, "etc", "spack", "defaults", "base", "*.yaml")):
        with open(path) as source:
            found.update(importlib.import_module("spack.util.spack_yaml").load(source))
    return found


def describe_spack():
    # type: () -> dict[str, Any]
    spack = importlib.import_module("spack")  # type: Any
    is_1 = hasattr(spack, "package_api_version")
    library = os.path.dirname(spack.__path__[0])
    checkout = os.path.dirname(os.path.dirname(library))
    builtin = os.path.join(checkout, "var", "spack", "repos", "builtin")
    roots = ["spack", "llnl"]
    if is_1:
        builtin = importlib.import_module("spack.repo").PATH.get_repo("builtin").root
        roots += [BUILD_SYSTEMS, "_vendoring"]
    elif glob.glob(os.path.join(library, "external", "archspec")):
        roots += ["archspec"]

    repo = sys.modules.get("spack.repo")
    prepended = getattr(getattr(repo, "RepoLoader", repo), "_package_prepend", "")
    if is_1:
        prepended = "from {}._package_api_v1 import *".format(BUILD_SYSTEMS)
    scopes = {
        "spack:*": imported("from spack import *"),
        "spack.package:*": imported("from spack.package import *"),
        "recipe:implicit": imported(prepended),
        "recipe:build": set_on_module([os.path.join(library, "spack", "build_environment.py")]),
        "recipe:dependencies": set_on_module(
            glob.glob(os.path.join(builtin, "packages", "*", "package.py"))
            + glob.glob(os.path.join(builtin, "build_systems", "*.py"))
            + glob.glob(os.path.join(library, "spack", "build_systems", "*.py"))
        ),
    }
    loaded = sorted(name for name, module in sys.modules.items() if module)

    modules, unreadable = {}, []
    for root in roots:
        try:
            names = list(module_names(root, importlib.import_module(root).__path__[0]))
        except ImportError:
            continue
        for name in names:
            if SKIPPED.match(name) or name.startswith("_vendoring.") and "archspec" not in name:
                continue
            try:
                modules[name] = importlib.import_module(name)
            except (Exception, SystemExit):
                unreadable.append(name)
    return dict(
        describe_modules(modules, ()),
        release=".".join(str(spack.spack_version).split(".")[:2]),
        package_api=getattr(spack, "package_api_version", (1, 0)),
        checkout=checkout,
        schemas=schemas(),
        defaults=defaults(checkout),
        scopes=scopes,
        loaded=loaded,
        unreadable=unreadable,
        deprecated=[name for name, module in modules.items() if warns_of_removal(module)],
        exports={n: list(m.__all__) for n, m in modules.items() if hasattr(m, "__all__")},
    )


def describe_python():
    # type: () -> dict[str, Any]
    modules = {name: importlib.import_module(name) for name in PYTHON_MODULES}
    return describe_modules(modules, PYTHON_CLASSES)


warnings.simplefilter("ignore")
with open(os.environ["SPACK_API_OUTPUT"], "w") as output:
    seen = describe_spack() if "spack" in sys.modules else describe_python()
    # Schemas hold sets, and functions that word messages.
    json.dump(seen, output, default=lambda value: None if callable(value) else list(value))
