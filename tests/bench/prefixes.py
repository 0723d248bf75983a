#!/usr/bin/env python3
"""Times `prefix` beside `spack verify libraries`, on an install tree copied to 2,000 prefixes.

The copies are hard links in a folder beside the tree, so they need little room. Each gets a hash of
its own, and Spack indexes them. Exit status: 0 if the targets are met, else 1.
"""

import argparse
import base64
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from speed import BUILTIN, PROJECT, measure, run_once, verdict

PREFIXES = 2000


def copy_prefixes(originals, tree, numbers):
    for number in numbers:
        original = originals[number % len(originals)]
        spec = json.loads((original / ".spack/spec.json").read_text())
        node = spec["spec"]["nodes"][0]
        # The first copy keeps its hash, since others depend on it.
        if number >= len(originals):
            node["hash"] = base64.b32encode(os.urandom(20)).decode().lower()
        copy = tree / original.parent.name / f"{node['name']}-{node['version']}-{node['hash']}"
        shutil.copytree(original, copy, symlinks=True, copy_function=os.link)
        (copy / ".spack/spec.json").unlink()
        (copy / ".spack/spec.json").write_text(json.dumps(spec))


def count_files(tree):
    return sum(len(files) for _, _, files in os.walk(tree))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of spack-packages")
    parser.add_argument("tree", type=Path, help="an install tree of Spack 1.x")
    parser.add_argument("--spacklint", type=Path, default=PROJECT / "build/spacklint")
    parser.add_argument("--spack", default="spack", help="a command whose builtin is the checkout")
    parser.add_argument("--rounds", type=int, default=3, help="for spacklint; Spack runs once")
    options = parser.parse_args()
    originals = sorted(spec.parents[1] for spec in options.tree.glob("*/*/.spack/spec.json"))
    with tempfile.TemporaryDirectory(dir=options.tree.resolve().parent) as scratch:
        tree = Path(scratch)
        check = [options.spacklint, "prefix", "--isolated", "--repo", options.checkout / BUILTIN]
        cold = [*check, "--no-cache", tree]
        seconds, files = [], []
        for numbers in (range(PREFIXES // 4), range(PREFIXES // 4, PREFIXES)):
            copy_prefixes(originals, tree, numbers)
            seconds.append(measure({"prefix": cold}, options.rounds)["prefix"].seconds)
            files.append(count_files(tree))
        with tempfile.TemporaryDirectory() as cache:
            cached = [*check, "--cache-dir", cache, tree]
            run_once(cached)
            warm = measure({"warm": cached}, options.rounds)["warm"].seconds
        spack = [*shlex.split(options.spack), "-c", f"config:install_tree:root:{tree}"]
        subprocess.run([*spack, "reindex"], check=True, stdout=subprocess.DEVNULL)
        listed = subprocess.check_output([*spack, "find", "--format", "{hash}"], text=True)
        if len(listed.split()) < PREFIXES:
            sys.exit("Spack has not indexed all the copies")
        theirs = run_once([*spack, "verify", "libraries"]).seconds
    print(f"Spack took {theirs:.1f} s for {files[1]} files", file=sys.stderr)
    print("| Run | Measured | Target | |\n|---|---|---|---|")
    growth = (seconds[1] / files[1]) / (seconds[0] / files[0])
    met = [
        verdict("cold", theirs / seconds[1], 10, "times as fast as Spack", True),
        verdict("warm", theirs / warm, 10, "times as fast as Spack", True),
        verdict("time for each file", growth, 1.25, "times that in a quarter of the tree"),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
