"""Writes the parts of a recipe that are the same in most cases."""

import re
import textwrap

# Each dialect's package API, and its star import.
DIALECTS = {
    "current": ("v2.2", "from spack.package import *"),
    "classic": ("v1.0", "from spack.package import *"),
    "early": (None, "from spack import *"),
}

# The modules of build_systems/ that are not named after their class.
MODULES = {
    "Package": "generic",
    "CachedCMakePackage": "cached_cmake",
    "GNUMirrorPackage": "gnu",
    "IntelOneApiPackage": "oneapi",
    "PythonExtension": "python",
}

SOURCES = """\
url = "https://demo.test/{name}-1.0.tar.gz"
version("2.0", sha256="<sha256 {name}-2.0>")
version("1.0", sha256="<sha256 {name}-1.0>")

"""


def repo_yaml(dialect):
    api = DIALECTS[dialect][0]
    return "repo:\n  namespace: demo\n" + (f"  api: {api}\n" if api else "")


def import_of(base):
    module = MODULES.get(base, base[: -len("Package")].lower())
    return f"from spack_repo.builtin.build_systems.{module} import {base}"


def from_class_body(heading, body, dialect):
    """The path and the text for a heading such as `recipe py-demo(PythonPackage)`.

    A body with no `version(` gets a URL and two versions. Lines above a `---` go before the class.
    """
    name, bases = re.fullmatch(r"recipe ([\w-]+)(?:\((.+)\))?", heading).groups()
    bases = bases or "AutotoolsPackage"
    top, _, body = body.rpartition("---\n") if re.search(r"(?m)^---$", body) else ("", "", body)
    is_current = dialect == "current"
    # Older dialects get blank lines for the imports, so that line numbers are the same in all.
    imports = [
        import_of(base) if is_current else ""
        for base in bases.split(", ")
        if not re.search(rf"(import|class) .*\b{base}\b", top)
    ]
    if not re.search(r"\bversion\(", body):
        body = SOURCES.format(name=name) + body
    class_name = "".join(part.capitalize() for part in name.split("-"))
    lines = [
        *imports,
        DIALECTS[dialect][1],
        top,
        f"class {class_name}({bases}):",
        '    """A package."""',
        "",
        textwrap.indent(body.rstrip("\n"), "    "),
    ]
    folder = name.replace("-", "_") if is_current else name
    return f"packages/{folder}/package.py", "\n".join(lines) + "\n"
