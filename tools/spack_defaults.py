"""Print the table of what Spack's default configuration says of packages.

    python3 tools/spack_defaults.py SPACK_CHECKOUT > lint/api/defaults.table

Take the newest Spack. The script needs PyYAML, and runs nothing of Spack.
"""

import re
import sys
from pathlib import Path

import yaml  # type: ignore[import-untyped, unused-ignore]


def main(checkout: str) -> None:
    folder = Path(checkout, "etc/spack/defaults/base")
    packages, concretizer = (
        yaml.safe_load((folder / f"{section}.yaml").read_text(encoding="utf-8"))[section]
        for section in ("packages", "concretizer")
    )
    print("# Spack's default configuration, from tools/spack_defaults.py.")
    for virtual, providers in packages["all"]["providers"].items():
        print("providers", virtual, *(re.split(r"[^\w-]", spec)[0] for spec in providers))
    for name, entry in packages.items():
        if not entry.get("buildable", True):
            print("unbuildable", name)
    for name, count in concretizer["duplicates"]["max_dupes"].items():
        if count > 1:
            print("duplicates", name)


if __name__ == "__main__":
    main(sys.argv[1])
