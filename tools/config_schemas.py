"""Print the table of the keys and types that each release of Spack takes in its configuration.

    python3 tools/config_schemas.py PYTHON RELEASE=SPACK_ROOT... > lint/config/schemas.table

Give a checkout for each release in lint/api/releases.h from 0.13 on, and a Python that runs them
all (3.8). Only Spack's schemas are imported. Nothing is downloaded.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

PROBE = """
import json, sys
lib = sys.argv[1] + "/lib/spack"
sys.path[:0] = [lib, lib + "/external", lib + "/external/_vendoring"]
import spack.config, spack.schema.env, spack.schema.merged
sections = getattr(spack.config, "SECTION_SCHEMAS", None) or spack.config.section_schemas
schemas = dict(sections, spack=spack.schema.env.schema, any=spack.schema.merged.schema)
json.dump(schemas, sys.stdout, default=lambda x: None if callable(x) else list(x))
"""

# Their schemas may take any key, so only Spack's code tells which keys have an effect.
OPEN_SECTIONS = ("config", "concretizer")
BRANCHES = ("anyOf", "oneOf", "allOf")


def keys_in_code(root: Path, section: str) -> set[str]:
    pattern = re.compile(rf"""["']{section}:([\w-]+)""")
    sources = (path for path in (root / "lib/spack/spack").rglob("*.py"))
    return {key for path in sources for key in pattern.findall(path.read_text(errors="replace"))}


def retired_keys(entries: Any) -> dict[str, bool]:
    """Whether each key is refused, and not only warned of."""
    entries = [entries] if isinstance(entries, dict) else entries
    return {
        name: bool(entry.get("error"))
        for entry in entries
        for name in entry.get("names", entry.get("properties", []))
    }


def allow_groups(environment: dict[str, Any]) -> None:
    """Adds groups of specs, as spack-packages uses them. They came late in the making of 1.2."""
    specs = environment["properties"]["spack"]["properties"]["specs"]
    if '"group"' in json.dumps(specs):
        return
    keys = {
        "group": {"type": "string"},
        "specs": json.loads(json.dumps(specs)),
        "needs": {"type": "array", "items": {"type": "string"}},
        "override": {"type": "object"},
    }
    specs["items"]["anyOf"].append({"type": "object", "required": ["group"], "properties": keys})


class Table:
    """Shapes, each stored once, which name each other by their numbers."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.read_keys: dict[str, set[str]] = {}

    def add(self, schema: Any, key: str = "") -> int:
        shape = self.shape_of(schema if isinstance(schema, dict) else {}, key)
        text = json.dumps(shape, sort_keys=True, separators=(",", ":"))
        return self.numbers.setdefault(text, len(self.numbers))

    def shape_of(self, schema: dict[str, Any], key: str) -> dict[str, Any]:
        kept = ("required", "enum", "minimum", "minItems", "maxItems", "pattern")
        shape = {name: schema[name] for name in kept if name in schema}
        if "type" in schema:
            shape["types"] = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        for name, short in (("properties", "keys"), ("patternProperties", "patterns")):
            if schema.get(name):
                shape[short] = {k: self.add(v, k) for k, v in schema[name].items()}
        for name in BRANCHES:
            if name in schema:
                shape[name] = [self.add(branch) for branch in schema[name]]
        if isinstance(schema.get("items"), dict):
            shape["items"] = self.add(schema["items"])
        elif schema.get("items"):
            shape["firstItem"] = self.add(schema["items"][0])
        others = schema.get("additionalProperties", True)
        if others is False:
            shape["closed"] = True
        elif isinstance(others, dict):
            shape["others"] = self.add(others)
        elif key in self.read_keys and "keys" in shape:
            shape["alsoRead"] = sorted(self.read_keys[key] - set(shape["keys"]))
        if schema.get("additionalKeysAreSpecs") or schema.get("validate_spec"):
            shape["specKeys"] = True
        if schema.get("deprecatedProperties"):
            shape["retired"] = retired_keys(schema["deprecatedProperties"])
        return shape


def schemas_of(python: str, root: Path) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "HOME": home, "PYTHONDONTWRITEBYTECODE": "1"}
        output = subprocess.check_output([python, "-c", PROBE, root], env=environment)
    return dict(json.loads(output))


def main() -> None:
    table = Table()
    lines = []
    for release, _, folder in (argument.partition("=") for argument in sys.argv[2:]):
        root = Path(folder).resolve()
        table.read_keys = {section: keys_in_code(root, section) for section in OPEN_SECTIONS}
        schemas = schemas_of(sys.argv[1], root)
        if release == "1.2":
            allow_groups(schemas["spack"])
        files = {name: table.add(each) for name, each in schemas.items()}
        lines.append(f'"{release}":{json.dumps(files, sort_keys=True, separators=(",", ":"))}')
    separator = ",\n"
    print(f'{{"made by":"tools/config_schemas.py","releases":{{\n{separator.join(lines)}\n}},')
    print(f'"shapes":[\n{separator.join(table.numbers)}\n]}}')


if __name__ == "__main__":
    main()
