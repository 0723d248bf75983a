#!/usr/bin/env python3
"""Runs the snapshot cases against a built spacklint, as docs/contributing/testing.md describes."""

import argparse
import sys
import tempfile
from pathlib import Path

from runner import completeness, config_examples, expressions, releases, snapshots, style_property
from runner.case import CASES
from runner.program import Program


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        help="cases or their folders, completeness, examples, expressions, releases or style",
    )
    parser.add_argument("--spacklint", type=Path, default=CASES.parents[1] / "build/spacklint")
    parser.add_argument("--renew", action="store_true", help="write snapshots instead of comparing")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="leave out the near misses, and do not check a fixed recipe again",
    )
    parser.add_argument("--seeds", type=int, default=2, help="how often to restyle each recipe")
    parser.add_argument(
        "--record", type=Path, metavar="FOLDER", help="store a release's files in tests/releases/"
    )
    options = parser.parse_args()
    checks = {
        "completeness": completeness.run,
        "examples": config_examples.run,
        "expressions": expressions.run,
        "releases": releases.run,
        "style": lambda program: style_property.run(program, range(options.seeds)),
    }

    with tempfile.TemporaryDirectory(prefix="spacklint-cases-") as scratch:
        program = Program(options.spacklint.resolve(), Path(scratch).resolve())
        program.is_quick = options.quick
        if options.record:
            return releases.Release(program, options.record.resolve()).record()
        failures = []
        for name in options.names or [*snapshots.folders(), *checks]:
            if name in checks:
                failures += checks[name](program)
            else:
                failures += snapshots.run(program, name, options.renew)
    for failure in failures:
        print(f"FAILED {failure}\n")
    print(f"{len(failures)} failed; spacklint ran {program.runs} times")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
