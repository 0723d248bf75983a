#!/usr/bin/env python3
"""On seeded random repositories, `why` and the topic graph must agree with enumeration."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from enumeration import Enumeration, claims_of
from random_repository import RandomRepository


def run(program, root, *arguments):
    command = [program, *arguments, "--output-format", "json"]
    return json.loads(subprocess.run(command, cwd=root, capture_output=True).stdout)


def disagreements(program, root, repository, verdicts):
    strict, lenient = Enumeration(repository, False), Enumeration(repository, True)
    claims = {t: s for each in repository.packages.values() for t, s in claims_of(each).items()}
    requests = [repository.request() for _ in range(4)]
    specs = {**claims, **{str(spec): spec for spec in requests}}
    for answer in run(program, root, "why", *specs):
        expected = "possible" if strict.allows(specs[answer["spec"]]) else "impossible"
        verdicts[expected] += 1
        if answer["verdict"] != expected or bool(answer["proof"]) != (expected == "impossible"):
            yield f"{answer['spec']} is {expected}, but why says {answer['verdict']}"

    accounted = set()
    for finding in run(program, root, "check", "--isolated", "--no-cache", "--select", "graph"):
        if finding["rule"] == "indirect-condition":
            continue
        verdicts["findings"] += 1
        accounted.add(finding["package"])
        witness = claims[finding["details"]["witness"]]
        needs_deprecated = finding["rule"] == "needs-deprecated"
        if strict.allows(witness) or lenient.allows(witness) != needs_deprecated:
            yield f"{finding['rule']} is wrong: {finding['message']}"
    # Only a `conflicts` or a `requires` of its own can make a failure deliberate.
    for name, package in repository.packages.items():
        is_deliberate = package.conflicts or package.requirements
        if not (accounted or is_deliberate or lenient.allows(claims[name])):
            yield f"{name} is impossible, but nothing is reported"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spacklint", type=Path)
    parser.add_argument("--count", type=int, default=120)
    options = parser.parse_args()
    verdicts = Counter()
    failures = []
    with tempfile.TemporaryDirectory(prefix="spacklint-graph-") as scratch:
        for seed in range(options.count):
            repository = RandomRepository(seed, plain=True)
            root = Path(scratch, str(seed), "spack_repo/builtin")
            repository.write(root, "builtin")
            found = disagreements(options.spacklint.resolve(), root, repository, verdicts)
            failures += [f"seed {seed}: {text}" for text in found]
    print(*failures, dict(verdicts), sep="\n")
    return 1 if failures or len(verdicts) < 3 else 0


if __name__ == "__main__":
    sys.exit(main())
