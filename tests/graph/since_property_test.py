#!/usr/bin/env python3
"""On seeded random changes, `check --since` must give the difference of two full runs.

The topic `graph` words a fault at the changed line, so its findings are compared by what they
claim: each witness got worse, and each fault that the full run gains is reported.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from random_repository import RandomRepository, recipe_of

GRAPH = ("impossible-spec", "needs-deprecated", "unavoidable-cycle")


def change(repository):
    """Takes something away from one package, or gives it one more thing."""
    rng = repository.rng
    package = rng.choice(list(repository.packages.values()))
    kind = rng.choice(["need", "need", "conflict", "variant", "version", "old", "new", "provides"])
    if kind == "need" and package.needs:
        place = rng.randrange(len(package.needs))
        del package.needs[place], package.types[place]
    elif kind == "variant" and package.variants:
        del package.variants[rng.choice(list(package.variants))]
    elif kind == "version" and len(package.versions) > 1:
        package.versions.remove(rng.choice(package.versions))
    elif kind == "old":
        package.deprecated.add(rng.choice(package.versions))
    elif kind == "new":
        package.versions.append(max(package.versions) + 1)
    elif kind == "provides" and package.provides:
        package.provides.pop()
    else:
        package.conflicts.append((repository.constraint(package, 1), repository.condition(package)))


class Checkout:
    def __init__(self, program, scratch, repository):
        self.program, self.scratch, self.repository = program, scratch, repository
        self.root = scratch / "spack_repo/builtin"
        repository.write(self.root, "builtin")
        # A method reads a package that may lie any number of levels below.
        names = list(repository.packages)
        self.reads = {name: repository.rng.choice(names) for name in names}
        self.run("git", "init", "-q")

    def run(self, *command):
        environment = {**os.environ, "HOME": str(self.scratch), "XDG_CACHE_HOME": str(self.scratch)}
        done = subprocess.run(command, cwd=self.root, env=environment, capture_output=True)
        assert done.returncode in (0, 1), done.stderr.decode()
        return done.stdout

    def write(self):
        for name, package in self.repository.packages.items():
            method = "\n    def install(self, spec, prefix):\n"
            method += f"        mkdirp(spec[{self.reads[name]!r}].prefix)\n"
            (self.root / "packages" / name / "package.py").write_text(recipe_of(package) + method)

    def commit(self):
        self.run("git", "add", "-A")
        self.run("git", "-c", "user.name=t", "-c", "user.email=t@demo.test", "commit", "-qm", "t")

    def findings(self, *options):
        # The topic `review` goes by the changed lines, and is off in a full run.
        command = ["check", "--isolated", "--ignore=not-checked,review", "--output-format=json"]
        return json.loads(self.run(self.program, *command, *options))

    def harms(self):
        """For each declared spec: 0 if it is possible, 1 if only when deprecated, and else 2."""
        specs = []
        for name, package in self.repository.packages.items():
            specs += [name, *(f"{name}@={version}" for version in package.versions)]
            specs += [f"{name} {sign}{v}" for v in package.variants if v in "ab" for sign in "+~"]
            specs += [f"{name} mode={value}" for value in "xyz" if "mode" in package.variants]
        harms = dict.fromkeys(specs, 0)
        for options in ([], ["--deprecated"]):
            command = [self.program, "why", "--output-format=json", *options, *specs]
            for answer in json.loads(self.run(*command)):
                harms[answer["spec"]] += answer["verdict"] == "impossible"
        return harms


def disagreements(checkout, counts):
    checkout.write()
    checkout.commit()
    before, harms_before = checkout.findings("--no-cache"), checkout.harms()
    change(checkout.repository)
    checkout.write()
    after, harms_after = checkout.findings("--no-cache"), checkout.harms()

    def keys(findings):
        return Counter((each["rule"], each["package"], each["fingerprint"]) for each in findings)

    added, reported = keys(after) - keys(before), keys(checkout.findings("--since=HEAD"))
    counts["check"] += len(added)
    if reported != added:
        yield f"--since reports {list(reported)} instead of {list(added)}"

    def is_worse(finding):
        witness = finding["details"]["witness"]
        return harms_after[witness] > harms_before.get(witness, 2)

    select = "--select=" + ",".join(GRAPH)
    reported = checkout.findings(select, "--since=HEAD")
    for finding in reported:
        if finding["details"]["witness"] in harms_before and not is_worse(finding):
            yield f"--since blames the change for an older fault: {finding['message']}"
    for finding in filter(is_worse, checkout.findings(select, "--no-cache")):
        counts["graph"] += 1
        name = finding["details"]["witness"][:2]
        if not any(name in each["message"] for each in reported):
            yield f"--since misses: {finding['message']}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spacklint", type=Path)
    parser.add_argument("--count", type=int, default=20)
    options = parser.parse_args()
    counts = Counter()
    failures = []
    with tempfile.TemporaryDirectory(prefix="spacklint-since-") as scratch:
        for seed in range(options.count):
            repository = RandomRepository(seed, plain=True)
            checkout = Checkout(options.spacklint.resolve(), Path(scratch, str(seed)), repository)
            failures += [f"seed {seed}: {each}" for each in disagreements(checkout, counts)]
    failures += [f"no change adds a finding of {k}" for k in ("check", "graph") if not counts[k]]
    print("\n".join([*failures, f"findings that the changes add: {dict(counts)}"]))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
