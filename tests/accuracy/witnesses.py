"""Asks the Spack that runs this to concretize witnesses of logic findings. It should refuse each.

    spack python tests/accuracy/witnesses.py SPACKLINT COUNT

The witnesses are a seeded draw from the findings on Spack's builtin repository.
"""

import json
import os
import random
import subprocess
import sys
from collections import Counter

import spack.concretize
import spack.error
import spack.repo


def outcome_of(spec):
    try:
        spack.concretize.concretize_one(spec)
    except spack.error.SpackError as error:
        return type(error).__name__
    return "concretized"


def main(program, count):
    # Spack asks a version's git server for its commit when it concretizes.
    os.environ["GIT_ALLOW_PROTOCOL"] = "file"
    # A Spack that can solve nothing would refuse every witness.
    if outcome_of("zlib") != "concretized":
        sys.exit("this Spack cannot concretize zlib")
    root = spack.repo.PATH.get_repo("builtin").root
    command = [program, "check", "--isolated", "--no-cache", "--output-format", "json", root]
    findings = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
    witnesses = sorted({each.get("details", {}).get("witness") for each in findings} - {None})
    outcomes = Counter()
    for witness in random.Random(0).sample(witnesses, count):
        outcome = outcome_of(witness)
        outcomes[outcome] += 1
        print(f"  {witness}: {outcome}", flush=True)
    print(f"{count} of {len(witnesses)} witnesses:", dict(outcomes))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
