#!/usr/bin/env python3
"""Times `spacklint why` and the topic graph beside `spack spec`, and prints the ratios.

Exit status: 0 if every target is met, else 1. The checkout is only read.
"""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from speed import BUILTIN, PROJECT, measure, run_once, verdict

LARGE = ["trilinos", "py-torch", "root", "paraview"]
SPECS = ["zlib", "hdf5+mpi", "py-numpy", "petsc", "r-ggplot2", *LARGE]
LEAF = "ncdu"


def time_bump(options, clone, package):
    """What the topic adds to `check --staged` for a new version of the package, in seconds."""
    recipe = clone / BUILTIN / "packages" / package / "package.py"
    line = f'    version("99.1", sha256="{"9" * 64}")\n'
    text = re.sub(r"(?m)^(?=    version\()", line, recipe.read_text(), count=1)
    recipe.write_text(text)
    subprocess.run(["git", "-C", clone, "add", recipe], check=True)
    check = [options.spacklint, "check", "--isolated", "--no-cache", "--staged", clone / BUILTIN]
    with_graph = [*check, "--extend-select", "graph"]
    costs = measure(
        {f"{package} bump": check, f"{package} bump, graph": with_graph}, options.rounds
    )
    subprocess.run(["git", "-C", clone, "reset", "--quiet", "--hard"], check=True)
    return costs[f"{package} bump, graph"].seconds - costs[f"{package} bump"].seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of spack-packages")
    parser.add_argument("--spacklint", type=Path, default=PROJECT / "build/spacklint")
    parser.add_argument("--spack", default="spack", help="a command whose builtin is the checkout")
    parser.add_argument("--rounds", type=int, default=3, help="for spacklint; Spack runs once")
    options = parser.parse_args()
    options.spacklint = options.spacklint.resolve()
    repository = options.checkout.resolve() / BUILTIN

    # Spack asks a version's git server for its commit when it concretizes.
    os.environ["GIT_ALLOW_PROTOCOL"] = "file"
    spack = [*shlex.split(options.spack), "-c", "concretizer:concretization_cache:enable:false"]
    # The first run builds Spack's index of the repository.
    subprocess.run([*spack, "spec", SPECS[0]], check=True, stdout=subprocess.DEVNULL)
    solves, speedups = [], {}
    for spec in SPECS:
        solves.append(run_once([*spack, "spec", spec]).seconds)
        why = [options.spacklint, "why", "--no-cache", "--repo", repository, spec]
        speedups[spec] = solves[-1] / measure({spec: why}, options.rounds)[spec].seconds
        print(f"{'  Spack':<28} {solves[-1]:8.3f} s", file=sys.stderr)
    graph = [options.spacklint, "check", "--isolated", "--no-cache", "--select", "graph"]
    whole = measure({"graph": [*graph, repository]}, options.rounds)["graph"]
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        subprocess.run(["git", "clone", "--quiet", "--shared", options.checkout, clone], check=True)
        leaf, *bases = (time_bump(options, clone, name) for name in (LEAF, "zlib", "python"))

    fast = "times as fast as Spack"
    median, worst = statistics.median(speedups.values()), min(speedups[spec] for spec in LARGE)
    print("| Run | Measured | Target | |\n|---|---|---|---|")
    met = [
        verdict("`why`, median", median, 100, fast, at_least=True),
        verdict("`why`, worst of the four large ones", worst, 30, fast, at_least=True),
        verdict("`--select graph`", whole.seconds / statistics.median(solves), 3, "Spack solves"),
        verdict("its memory", whole.megabytes, 2000, "MB"),
        verdict(f"staged bump of {LEAF}", leaf, 1, "s more"),
        verdict("staged bump of zlib or python", max(bases) / whole.seconds, 1, "full runs more"),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
