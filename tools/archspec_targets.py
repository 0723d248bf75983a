"""Print the table of microarchitectures, from archspec's data.

    python3 tools/archspec_targets.py microarchitectures.json > lint/spec/targets.table

Take the file from the newest archspec-json: recipes name targets before a Spack release has them.
"""

import json
import sys
from pathlib import Path

Parents = dict[str, list[str]]


def lineage(parents: Parents, target: str) -> set[str]:
    return {target}.union(*(lineage(parents, parent) for parent in parents[target]))


def position(parents: Parents, target: str) -> tuple[str, int, str]:
    """By family, and each target after its parents."""
    line = lineage(parents, target)
    return min(name for name in line if not parents[name]), len(line), target


def main(path: str) -> None:
    described = json.loads(Path(path).read_text(encoding="utf-8"))["microarchitectures"]
    parents = {name: facts["from"] for name, facts in described.items()}
    print("# Microarchitectures and their parents, from tools/archspec_targets.py.")
    for target in sorted(parents, key=lambda name: position(parents, name)):
        print(target, *parents[target])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
