#!/usr/bin/env python3
"""Runs `--fix` on a copy of a repository of API 1, and asks a real Spack which recipes then load.

Prints each disagreement, then the figures. Fails if a recipe without an error does not load, if one
that is called unloadable loads, or if a fix broke one. Nothing is downloaded or built.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from mutants import HERE, calls_unloadable, check


def ask_spack(options, root):
    """Why each recipe does not load, or None."""
    output = root.parent / "verdicts.json"
    subprocess.run([options.spack, "python", HERE / "load_verdicts.py", root, output], check=True)
    return json.loads(output.read_text())


def compare(options, root):
    before = ask_spack(options, root)
    check(options, root, "--fix")
    errors = check(options, root)
    after = ask_spack(options, root)
    disagreements = 0
    for name, verdict in after.items():
        if verdict and not before[name]:
            print(f"BROKEN {name}: {verdict[:300]}")
        elif verdict and name not in errors:
            print(f"MISSED {name}: {verdict[:300]}")
        elif not verdict and any(map(calls_unloadable, errors.get(name, []))):
            print(f"LOADS {name}")
        else:
            continue
        disagreements += 1
    loading = [sum(not verdict for verdict in verdicts.values()) for verdicts in (before, after)]
    print(f"Of {len(after)} recipes, {loading[0]} load before the fixes, and {loading[1]} after.")
    print(f"Spack and spacklint disagree on {disagreements}.")
    return 1 if disagreements else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spack", help="the `spack` command, which must know the builtin repository")
    parser.add_argument("spack_version", help="its release, such as 1.2")
    parser.add_argument("builtin", type=Path, help="that repository's folder")
    parser.add_argument("site", type=Path, help="the folder with the site's repo.yaml")
    parser.add_argument("--spacklint", type=Path, default=HERE.parents[1] / "build/spacklint")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="spacklint-site-") as scratch:
        root = Path(scratch).resolve() / "site"
        shutil.copytree(options.site, root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        return compare(options, root)


if __name__ == "__main__":
    sys.exit(main())
