"""Renew one release of Spack in all tables of facts about it, or add a release to them.

    python3 tools/renew_tables.py SPACK

SPACK is a checkout of that release, or its `spack` command. It must run, and a Spack from 1.0 on
must have its builtin repository. The rows of other releases stay as they are. The default
configuration and the base classes are those of the newest release.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import config_schemas
import spack_api
import spack_defaults

TOOLS = Path(__file__).resolve().parent
API = "lint/api/spack_api.table"
SCHEMAS = "lint/config/schemas.table"
DEFAULTS = "lint/api/defaults.table"
BASE_CLASSES = "lint/recipe/base_classes.table"
RELEASES = "lint/api/releases.h"


def read(name: str) -> str:
    return (TOOLS.parent / name).read_text(encoding="utf-8")


def probe(*python: str) -> Any:
    with tempfile.NamedTemporaryFile() as output:
        environment = dict(os.environ, SPACK_API_OUTPUT=output.name)
        command = [*python, str(TOOLS / "spack_api_probe.py")]
        subprocess.run(command, env=environment, stdout=sys.stderr, check=True)
        return json.load(output)


def renewed_tables(spack: str, seen: Any) -> dict[str, str]:
    """The text of each table that has to do with that Spack, by its path."""
    tables = {API: spack_api.renewed(read(API), seen, probe(sys.executable))}
    if seen["schemas"]:
        schemas = config_schemas.Table(read(SCHEMAS))
        schemas.renew(seen["release"], seen["schemas"], Path(seen["checkout"]))
        tables[SCHEMAS] = schemas.text()
    if seen["release"] == list(spack_api.read_table(tables[API]))[-1]:
        rows = spack_defaults.rows(seen["defaults"]["packages"], seen["defaults"]["concretizer"])
        tables[DEFAULTS] = "\n".join(rows) + "\n"
        command = [spack, "python", str(TOOLS / "spack_tables.py")]
        tables[BASE_CLASSES] = subprocess.check_output(command, text=True)
    return tables


def left_to_do(seen: Any) -> list[str]:
    """What the header that lists the releases lacks for that Spack."""
    header = read(RELEASES)
    steps = []
    if f'"{seen["release"]}"' not in header:
        steps.append(f'add "{seen["release"]}" to kReleaseNames')
    known = re.findall(r"kNewestPackageApi\{(\d+), (\d+)\}", header)[0]
    if seen["package_api"] > [int(number) for number in known]:
        major, minor = seen["package_api"]
        steps.append(
            f"put package API v{major}.{minor} in kNewestPackageApi and releases_supporting"
        )
    return steps


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("spack", metavar="SPACK")
    given = parser.parse_args().spack
    spack = os.path.join(given, "bin", "spack") if os.path.isdir(given) else given
    try:
        seen = probe(spack, "python")
        tables = renewed_tables(spack, seen)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"no table was changed, as {spack} could not be asked: {error}")
    for name, text in tables.items():
        outcome = "unchanged" if text == read(name) else "renewed"
        print(f"{name}: {outcome} for Spack {seen['release']}")
        (TOOLS.parent / name).write_text(text, encoding="utf-8")
    for step in left_to_do(seen):
        print(f"{RELEASES}: {step}")


if __name__ == "__main__":
    main()
