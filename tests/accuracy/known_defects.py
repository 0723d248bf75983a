#!/usr/bin/env python3
"""Counts the rows of labelled tables on which the default rules are right, and prints the others.

A table has tab-separated columns, with their names in the first line: `path` from the root of
spack-packages, `line`, and `kind`. One of fixed defects also has `parent_commit` and `fix_commit`.
"""

import csv
import functools
from collections import Counter
from pathlib import Path

from checkout import BUILTIN, REFERENCE_COMMIT, parser_for, scratch_checkout


def rules_on_line(findings, row):
    """A finding about two lines counts on both."""
    return {
        finding["rule"]
        for finding in findings
        for at in [finding, *finding["related"]]
        if at["path"] == row["path"] and int(row["line"]) in range(at["line"], at["end_line"] + 1)
    }


@functools.lru_cache(maxsize=None)
def findings_at_reference(checkout):
    checkout.switch_to(REFERENCE_COMMIT)
    return checkout.findings(BUILTIN)


def is_reported(checkout, row):
    return bool(rules_on_line(findings_at_reference(checkout), row))


def is_left_alone(checkout, row):
    return row["kind"] not in rules_on_line(findings_at_reference(checkout), row)


def is_reported_until_fixed(checkout, row):
    """A rule reports the line before the fix, and has fewer findings in the file after it."""

    def findings_at(commit):
        checkout.switch_to(commit)
        return checkout.findings(row["path"]) if (checkout.root / row["path"]).exists() else []

    before = findings_at(row["parent_commit"])
    suspects = rules_on_line(before, row)
    if not suspects:
        return False
    change = Counter(finding["rule"] for finding in findings_at(row["fix_commit"]))
    change.subtract(finding["rule"] for finding in before)
    return any(change[rule] < 0 for rule in suspects)


JUDGES = {"fixed": is_reported_until_fixed, "present": is_reported, "correct": is_left_alone}


def main():
    parser = parser_for(__doc__)
    for name in JUDGES:
        parser.add_argument(f"--{name}", type=Path, action="append", default=[], metavar="TABLE")
    options = parser.parse_args()
    with scratch_checkout(options) as checkout:
        for name, judge in JUDGES.items():
            for table in getattr(options, name):
                lines = table.read_text(encoding="utf-8").splitlines()
                rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
                # In the order of time, each checkout has little to change.
                rows.sort(key=lambda row: row.get("date", ""))
                wrong = [row for row in rows if not judge(checkout, row)]
                for row in wrong:
                    print(f"  {row['path']}:{row['line']} {row['kind']}")
                print(f"{table.name}: {len(rows) - len(wrong)} of {len(rows)}")


if __name__ == "__main__":
    main()
