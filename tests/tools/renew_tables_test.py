#!/usr/bin/env python3
"""Renewing one release in the tables of facts about Spack leaves the others as they are."""

import json
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

import config_schemas
import spack_api
from renew_tables import API, SCHEMAS, left_to_do, read


def unfolded(text: str) -> Any:
    """The shapes of each release's files, without the numbers that the table gives them."""
    table = json.loads(text)
    hashes: list[int] = []
    for shape in table["shapes"]:
        hashes.append(hash(json.dumps(config_schemas.renumbered(shape, hashes.__getitem__))))
    return {
        release: {name: hashes[number] for name, number in files.items()}
        for release, files in table["releases"].items()
    }


def with_schema(release: str, schema: Any) -> str:
    table = config_schemas.Table(read(SCHEMAS))
    with TemporaryDirectory() as checkout:
        table.renew(release, {"view": schema}, Path(checkout))
    return table.text()


class RenewTables(unittest.TestCase):
    def test_tables_are_written_as_they_are_read(self) -> None:
        self.assertEqual(config_schemas.Table(read(SCHEMAS)).text(), read(SCHEMAS))
        lines = spack_api.table(spack_api.read_table(read(API)))
        self.assertTrue("\n".join(lines) + "\n" == read(API))

    def test_a_new_release_closes_the_range_of_what_it_lacks(self) -> None:
        before = spack_api.read_table(read(API))
        added = {"spack.package": {"fresh": spack_api.Form("function", "a,b=", "str")}}
        after = spack_api.read_table("\n".join(spack_api.table({**before, "9.0": added})))
        self.assertEqual(after.pop("9.0"), added)
        self.assertTrue(after == before)

    def test_a_renewed_schema_changes_no_other_release(self) -> None:
        text = with_schema("1.0", {"type": "boolean"})
        before, after = unfolded(read(SCHEMAS)), unfolded(text)
        self.assertNotEqual(after.pop("1.0"), before.pop("1.0"))
        self.assertEqual(after, before)
        self.assertLess(len(json.loads(text)["shapes"]), len(json.loads(read(SCHEMAS))["shapes"]))

    def test_a_reference_stands_for_its_definition(self) -> None:
        root = {"enum": ["here", "there"]}
        referring = {"items": {"$ref": "#/definitions/root"}, "definitions": {"root": root}}
        self.assertEqual(with_schema("9.0", referring), with_schema("9.0", {"items": root}))

    def test_says_what_the_header_lacks(self) -> None:
        self.assertEqual(left_to_do({"release": "1.1", "package_api": [2, 4]}), [])
        steps = left_to_do({"release": "9.0", "package_api": [2, 99]})
        self.assertIn('"9.0"', steps[0])
        self.assertIn("v2.99", steps[1])


if __name__ == "__main__":
    unittest.main()
