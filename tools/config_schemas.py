"""The table of the keys and types that each release of Spack takes in its configuration."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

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


def renumbered(shape: dict[str, Any], number_of: Callable[[int], int]) -> dict[str, Any]:
    """The shape, with other numbers for those that it names."""
    changed = dict(shape)
    for name in shape.keys() & {"items", "firstItem", "others"}:
        changed[name] = number_of(shape[name])
    for name in shape.keys() & {"keys", "patterns"}:
        changed[name] = {key: number_of(number) for key, number in shape[name].items()}
    for name in shape.keys() & set(BRANCHES):
        changed[name] = [number_of(number) for number in shape[name]]
    return changed


def compact(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def inlined(schema: Any, document: Any) -> Any:
    """The schema, with each `$ref` replaced by the part of `document` that it names."""
    if isinstance(schema, list):
        return [inlined(each, document) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" not in schema:
        return {key: inlined(value, document) for key, value in schema.items()}
    named = document
    for step in schema["$ref"].split("/")[1:]:
        named = named[step]
    return inlined(named, document)


class Table:
    """Shapes, each stored once, which name each other by their numbers."""

    def __init__(self, text: str) -> None:
        stored = json.loads(text)
        self.numbers = {compact(shape): number for number, shape in enumerate(stored["shapes"])}
        self.releases: dict[str, dict[str, int]] = stored["releases"]
        self.read_keys: dict[str, set[str]] = {}

    def renew(self, release: str, schemas: dict[str, Any], root: Path) -> None:
        self.read_keys = {section: keys_in_code(root, section) for section in OPEN_SECTIONS}
        self.releases[release] = {
            name: self.add(inlined(each, each)) for name, each in schemas.items()
        }

    def text(self) -> str:
        """The table, without the shapes that no release uses any more."""
        shapes = [json.loads(text) for text in self.numbers]
        used: set[int] = set()

        def use(number: int) -> int:
            if number not in used:
                used.add(number)
                renumbered(shapes[number], use)
            return number

        for files in self.releases.values():
            for number in files.values():
                use(number)
        place = {number: index for index, number in enumerate(sorted(used))}
        releases = ",\n".join(
            f'"{release}":{compact({name: place[n] for name, n in files.items()})}'
            for release, files in self.releases.items()
        )
        rows = ",\n".join(compact(renumbered(shapes[n], place.__getitem__)) for n in place)
        return f'{{"made by":"tools/renew_tables.py","releases":{{\n{releases}\n}},\n' + (
            f'"shapes":[\n{rows}\n]}}\n'
        )

    def add(self, schema: Any, key: str = "") -> int:
        shape = self.shape_of(schema if isinstance(schema, dict) else {}, key)
        return self.numbers.setdefault(compact(shape), len(self.numbers))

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
