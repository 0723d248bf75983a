#!/usr/bin/env python3
"""Reviews merged pull requests with even numbers, and prints the notes of the topic `review`.

With --spack, it also compares `spacklint diff` with what that Spack reads in each edited recipe
before and after the change. The exit status is 1 if the two differ.
"""

import json
import random
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from checkout import BUILTIN, REFERENCE_COMMIT, parser_for, scratch_checkout

KINDS = ("dependency", "conflict", "variant", "requirement", "virtual", "patch", "resource")
KINDS += ("source", "deprecation")
VERSION_KINDS = ("version-added", "version-removed", "default-version")


def draw(checkout, options):
    """A seeded sample of the commits that edit recipes, the oldest first."""
    log = checkout.git(
        *("log", "--first-parent", "--reverse", "--format=%H %s", "--since=2025-09-01"),
        *(REFERENCE_COMMIT, "--", f"{BUILTIN}/packages"),
    )
    pulls = re.findall(r"^(\w+) .*\(#(\d*[02468])\)$", log, re.MULTILINE)
    drawn = set(random.Random(options.seed).sample(pulls, options.count))
    return [pull for pull in pulls if pull in drawn]


def edited_packages(checkout, commit):
    paths = checkout.git("diff", "--name-only", f"{commit}^", commit)
    folders = set(re.findall(rf"^{BUILTIN}/packages/([^/]+)/", paths, re.MULTILINE))
    return sorted(folder.lstrip("_").replace("_", "-") for folder in folders)


def meanings(checkout, spack, packages):
    script = Path(__file__).with_name("recipe_meanings.py")
    command = [spack, "python", script, checkout.root / BUILTIN, *packages]
    return json.loads(subprocess.check_output(command, text=True))


def changes_by_spack(before, after):
    """Each change as its kind and a version. What a new version alone gets is no change."""
    was, now = before["versions"], after["versions"]
    yield from (("version-added", version) for version in now.keys() - was.keys())
    yield from (("version-removed", version) for version in was.keys() - now.keys())
    if before["default"] != after["default"]:
        yield "default-version", after["default"]
    for version in was.keys() & now.keys():
        yield from ((kind, version) for kind in KINDS if was[version][kind] != now[version][kind])


def changes_by_spacklint(changes, package, before):
    for change in changes:
        kind = "variant" if change["kind"] == "default-value" else change["kind"]
        for version in change["versions"] if change["package"] == package else []:
            if kind in VERSION_KINDS or (kind in KINDS and version in before["versions"]):
                yield kind, version


def disagreements(changes, before, after):
    for package in sorted(before.keys() & after.keys()):
        theirs = set(changes_by_spack(before[package], after[package]))
        ours = set(changes_by_spacklint(changes, package, before[package]))
        for who, extra in (("Spack", theirs - ours), ("spacklint", ours - theirs)):
            for kind in sorted({kind for kind, _ in extra}):
                versions = sorted(version for each, version in extra if each == kind)
                yield f"{package}: only {who} sees a change of {kind}, in {', '.join(versions[:5])}"


def timed_json(checkout, *arguments):
    start = time.perf_counter()
    done = checkout.run(*arguments, "--since=HEAD^", "--isolated", "--output-format=json")
    return json.loads(done.stdout), time.perf_counter() - start


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spack", type=Path, help="the `spack` program to compare `diff` with")
    options = parser.parse_args()
    counts, ratios, differing = [], [], 0
    with scratch_checkout(options) as checkout:
        rules = subprocess.check_output([checkout.program, "rule"], text=True)
        of_review = re.findall(r"^(\S+) +review ", rules, re.MULTILINE)
        for commit, number in draw(checkout, options):
            packages = edited_packages(checkout, commit)
            if options.spack:
                checkout.switch_to(f"{commit}^")
                before = meanings(checkout, options.spack, packages)
            checkout.switch_to(commit)
            findings, _ = timed_json(checkout, "check")
            notes = [each for each in findings if each["rule"] in of_review]
            counts.append(len(notes))
            for note in notes:
                line = (checkout.root / note["path"]).read_text().split("\n")[note["line"] - 1]
                place = f"{number} {commit[:10]} {note['package']}:{note['line']}"
                print(f"{place}: {note['rule']}: {note['message']}\n    {line.strip()}", flush=True)
            if not options.spack:
                continue
            # The run above has filled the cache, so neither of these two does that for the other.
            changes, seconds = timed_json(checkout, "diff")
            ratios.append(seconds / timed_json(checkout, "check", "--extend-select=graph")[1])
            lines = [*disagreements(changes, before, meanings(checkout, options.spack, packages))]
            differing += bool(lines)
            for line in lines:
                print(f"{number} {commit[:10]} DIFFERENCE: {line}", flush=True)
    print(f"{counts.count(0)} of {len(counts)} get no note; the others get {sum(counts)}")
    if options.spack:
        print(f"diff agrees with Spack on {len(counts) - differing} of {len(counts)}")
        print(
            f"diff takes {statistics.median(ratios):.2f} times as long as the hook, in the median"
        )
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
