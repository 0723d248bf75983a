"""The table of what Spack's default configuration says of packages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any


def rows(packages: dict[str, Any], concretizer: dict[str, Any]) -> Iterator[str]:
    yield "# Spack's default configuration, from tools/renew_tables.py."
    for virtual, providers in packages["all"]["providers"].items():
        yield " ".join(["providers", virtual, *(re.split(r"[^\w-]", p)[0] for p in providers)])
    for name, entry in packages.items():
        if not entry.get("buildable", True):
            yield f"unbuildable {name}"
    for name, count in concretizer["duplicates"]["max_dupes"].items():
        if count > 1:
            yield f"duplicates {name}"
