#!/usr/bin/env python3
"""Times what an edit costs with a filled cache, beside an earlier release, and prints the ratios.

Exit status: 0 if every target is met, else 1. The checkout is only read.
"""

import argparse
import itertools
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from speed import BUILTIN, PROJECT, measure, run_once, verdict

SPECS = ["zlib", "hdf5+mpi", "py-numpy", "petsc", "r-ggplot2", "trilinos", "root"]
EDITS = itertools.count(1)


def with_comment(text):
    return f"{text}# {next(EDITS)}\n"


def with_version(text):
    number = next(EDITS)
    line = f'    version("99.{number}", sha256="{number:064}")\n'
    return re.sub(r"(?m)^(?=    version\()", line, text, count=1)


def after_edits(recipe, edit, commands, rounds):
    """The median time of each command's first run after a new edit. The recipe is put back."""
    original = recipe.read_text()
    seconds = []
    for _ in range(rounds):
        recipe.write_text(edit(original))
        seconds.append([run_once(command).seconds for command in commands])
    recipe.write_text(original)
    for command in commands:
        run_once(command)
    return [statistics.median(column) for column in zip(*seconds)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of spack-packages")
    parser.add_argument("baseline", type=Path, help="release 0.2.0, built in the same way")
    parser.add_argument("--spacklint", type=Path, default=PROJECT / "build/spacklint")
    parser.add_argument("--site", type=Path, help="a site's repository, to time as well")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    new, old, rounds = options.spacklint, options.baseline, options.rounds

    with tempfile.TemporaryDirectory() as scratch:
        repository = Path(scratch, "spack_repo/builtin")
        shutil.copytree(options.checkout / BUILTIN, repository)
        subprocess.run(["sync"], check=True)
        # The cache does not trust the stamp of a file that has only just changed.
        time.sleep(3)

        def check(program, *more, path=repository, cached=True):
            cache = Path(scratch, "new" if program is new else "old")
            caching = ["--cache-dir", cache] if cached else ["--no-cache"]
            return [program, "check", "--isolated", *caching, *more, path]

        def recipe(name):
            return repository / "packages" / name / "package.py"

        runs = {"cold": check(new, cached=False), "cold, baseline": check(old, cached=False)}
        runs |= {"warm": check(new), "other rules": check(new, "--ignore", "weak-checksum,logic")}
        if options.site:
            for name, program in (("site", new), ("site, baseline", old)):
                runs[name] = check(program, "--repo", repository, path=options.site, cached=False)
        costs = measure(runs, rounds)
        seconds = {name: cost.seconds for name, cost in costs.items()}
        comment = max(
            after_edits(recipe(name), with_comment, [check(new)], rounds)[0]
            for name in ("python", "cmake", "zlib")
        )
        (version,) = after_edits(recipe("python"), with_version, [check(new)], rounds)

        graphs = [check(program, "--select", "graph") for program in (new, old)]
        run_once(graphs[0])
        graph, graph_before = after_edits(recipe("ncdu"), with_version, graphs, min(rounds, 3))

        why = ["why", "--isolated", "--repo", repository]
        whys = []
        for spec in SPECS:
            cached = [new, *why, "--cache-dir", Path(scratch, "new"), spec]
            pair = measure({spec: cached, "  baseline": [old, *why, spec]}, rounds)
            whys.append(pair[spec].seconds / pair["  baseline"].seconds)

    warm, cold, share = seconds["warm"], seconds["cold"], "of the baseline"
    print("| Run | Measured | Target | |\n|---|---|---|---|")
    met = [
        verdict("after a comment in python, cmake or zlib", comment / warm, 2, "warm runs"),
        verdict("after a new version of python", version / cold, 0.25, "cold runs"),
        verdict("another selection of rules", seconds["other rules"] / warm, 2, "warm runs"),
        verdict("`--select graph`, after an edit to a leaf", graph / graph_before, 0.1, share),
        verdict("`why`, warm", statistics.median(whys), 0.25, share),
        verdict("whole repository, no cache", cold / seconds["cold, baseline"], 0.8, share),
        verdict("its memory", costs["cold"].megabytes, 120, "MB"),
    ]
    if options.site:
        site = seconds["site"] / seconds["site, baseline"]
        met.append(verdict("a site's repository, no cache", site, 0.8, share))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
