#!/usr/bin/env python3
"""Compares builds of spacklint on a check with no cache, each as a ratio to the first.

The builds take turns, and CPU time is counted, so that a busy machine disturbs the result little.
"""

import argparse
import statistics
from pathlib import Path

from speed import run_once


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("programs", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()

    arguments = ["check", "--isolated", "--no-cache", options.repository]
    # The first round only fills the system's cache of files.
    _, *rounds = [
        [run_once([program, *arguments]).cpu_seconds for program in options.programs]
        for _ in range(options.rounds + 1)
    ]
    for column, program in enumerate(options.programs):
        seconds = statistics.median(times[column] for times in rounds)
        low, middle, high = statistics.quantiles(times[column] / times[0] for times in rounds)
        print(f"{program}: {seconds:.3f} s, ratio {middle:.3f} (quartiles {low:.3f}, {high:.3f})")


if __name__ == "__main__":
    main()
