#!/usr/bin/env python3
"""Prints what the topic graph reports for each of the last commits, against its parent."""

import time

from checkout import BUILTIN, REFERENCE_COMMIT, parser_for, scratch_checkout


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--commits", type=int, default=200)
    options = parser.parse_args()
    with scratch_checkout(options) as checkout:
        commits = checkout.git(
            "rev-list", "--first-parent", f"-{options.commits}", REFERENCE_COMMIT
        )
        seconds, counts = [], []
        for commit in commits.split():
            checkout.switch_to(commit)
            start = time.perf_counter()
            findings = checkout.findings("--since", "HEAD^", "--select", "graph", BUILTIN)
            seconds.append(time.perf_counter() - start)
            counts.append(len(findings))
            for each in findings:
                print(
                    commit[:10], f"{each['package']}:{each['line']}", each["rule"], each["message"]
                )
                for step in each["related"]:
                    print("   ", step["message"], flush=True)
    print(f"{sum(counts)} findings; {counts.count(0)} of {len(counts)} commits add nothing")
    print(f"median {sorted(seconds)[len(seconds) // 2]:.2f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
