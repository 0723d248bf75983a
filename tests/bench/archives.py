#!/usr/bin/env python3
"""Times `spacklint source` beside `tar -t` on the same archives, and prints the ratios.

Exit status: 0 if every target is met, else 1.
"""

import argparse
import hashlib
import io
import random
import sys
import tarfile
import tempfile
from pathlib import Path

from speed import PROJECT, measure, verdict


def write_sources(path, tree):
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        for copy in range(4):
            archive.add(tree, f"demo/copy{copy}")


def write_large(path, _):
    """2 GB that do not compress."""
    block = random.Random(0).randbytes(50_000_000)
    with tarfile.open(path, "w:gz", compresslevel=0) as archive:
        for number in range(40):
            entry = tarfile.TarInfo(f"demo/data{number}")
            entry.size = len(block)
            archive.addfile(entry, io.BytesIO(block))


def costs_of(write, options):
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        write(root / "new", options.tree)
        with (root / "new").open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        archive = root / f"mirror/_source-cache/archive/{digest[:2]}/{digest}.tar.gz"
        archive.parent.mkdir(parents=True)
        (root / "new").rename(archive)
        (root / "site/packages/demo").mkdir(parents=True)
        (root / "site/repo.yaml").write_text("repo: {namespace: site}")
        (root / "site/packages/demo/package.py").write_text(
            "class Demo(CMakePackage):\n"
            f"    version('1', url='https://demo.test/demo-1.tar.gz', sha256='{digest}')\n"
        )
        source = [options.spacklint, "source", root / "site", "--isolated", "--no-cache"]
        source += ["--mirror", root / "mirror", "--mirror-only"]
        return measure({"tar": ["tar", "-tf", archive], "source": source}, options.rounds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="any large folder of source files")
    parser.add_argument("--spacklint", type=Path, default=PROJECT / "build/spacklint")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    sources, large = costs_of(write_sources, options), costs_of(write_large, options)
    print("| Run | Measured | Target | |\n|---|---|---|---|")
    met = [
        verdict(label, costs["source"].seconds / costs["tar"].seconds, 1.3, "times `tar -t`")
        for label, costs in (("an archive of sources", sources), ("one of 2 GB", large))
    ]
    met.append(verdict("its memory", large["source"].megabytes, 200, "MB"))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
