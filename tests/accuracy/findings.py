#!/usr/bin/env python3
"""Counts the findings on the builtin repository, what the fixes change, and what commits add."""

import re
from collections import Counter

from checkout import BUILTIN, REFERENCE_COMMIT, parser_for, scratch_checkout


def print_counts(checkout):
    default = checkout.findings(BUILTIN)
    print("by default:", dict(Counter(finding["severity"] for finding in default)))
    on = {finding["rule"] for finding in default}
    everything = Counter(each["rule"] for each in checkout.findings("--select", "all", BUILTIN))
    for rule, count in everything.most_common():
        print(f"{count:6} {rule}{'' if rule in on else ' (off by default)'}")


def print_fixes(checkout):
    summary = checkout.run("check", "--isolated", "--fix", "--unsafe-fixes", BUILTIN).stderr
    files = checkout.git("diff", "--name-only").splitlines()
    print(*re.findall(r"Fixed \d+ findings?", summary), f"in {len(files)} files")
    once = checkout.git("diff")
    checkout.run("check", "--isolated", "--fix", "--unsafe-fixes", BUILTIN)
    print("a second run changes", "nothing" if checkout.git("diff") == once else "more")


def print_changes(checkout, count):
    commits = checkout.git("rev-list", "--first-parent", f"-{count}", REFERENCE_COMMIT).split()
    silent = 0
    for commit in commits:
        checkout.switch_to(commit)
        added = Counter(each["rule"] for each in checkout.findings("--since", "HEAD^", BUILTIN))
        silent += not added
        if added:
            print(commit[:10], "adds", dict(added))
    print(f"{silent} of {len(commits)} commits add nothing")


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--commits", type=int, default=200, help="how many to run --since on")
    options = parser.parse_args()
    with scratch_checkout(options) as checkout:
        checkout.switch_to(REFERENCE_COMMIT)
        print_counts(checkout)
        print_fixes(checkout)
        print_changes(checkout, options.commits)


if __name__ == "__main__":
    main()
