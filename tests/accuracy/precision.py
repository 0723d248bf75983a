#!/usr/bin/env python3
"""Prints, for each rule in labels.tsv, how many of its findings are real.

Each FINDINGS is a file NAME.json from `check --select all --output-format json`, where NAME is a
repository of labels.tsv. Of a rule with more than 40 findings, 40 are drawn at random. A drawn
finding without a label is printed with its code, and fails the run.
"""

import argparse
import csv
import hashlib
import json
import sys
from collections import defaultdict
from pathlib import Path

SAMPLE = 40
LABELS = Path(__file__).with_name("labels.tsv")


def key_of(finding):
    return finding["rule"], finding["repository"], finding["package"], str(finding["line"])


def drawn(findings):
    """Hashes order the draw, so that mending one finding leaves the rest of the sample alone."""
    return sorted(findings, key=lambda f: hashlib.sha256(" ".join(key_of(f)).encode()).digest())[
        :SAMPLE
    ]


def print_with_code(finding, context):
    print(*key_of(finding), finding["severity"], finding["message"], sep="\t")
    lines = Path(finding["path"]).read_text(encoding="utf-8").splitlines()
    for line in lines[max(0, finding["line"] - 1 - context) : finding["line"]]:
        print("   |", line)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("findings", type=Path, nargs="+")
    parser.add_argument("--rule", action="append", help="only this rule, which may have no labels")
    parser.add_argument("--context", type=int, default=3, help="lines of code above a finding")
    options = parser.parse_args()
    with LABELS.open(encoding="utf-8") as file:
        rows = list(csv.reader((line for line in file if line[0] != "#"), delimiter="\t"))
    verdicts = {tuple(row[:4]): row[4] for row in rows}
    by_rule = defaultdict(dict)
    for path in options.findings:
        for finding in json.loads(path.read_text(encoding="utf-8")):
            finding["repository"] = path.stem
            by_rule[finding["rule"]][key_of(finding)] = finding
    rules = options.rule or sorted({row[0] for row in rows}, key=lambda r: (-len(by_rule[r]), r))
    unlabelled = 0
    for rule in rules:
        sample = drawn(by_rule[rule].values())
        missing = sorted((f for f in sample if key_of(f) not in verdicts), key=key_of)
        for finding in missing:
            print_with_code(finding, options.context)
        unlabelled += len(missing)
        real = sum(verdicts.get(key_of(finding)) == "real" for finding in sample)
        if not missing:
            print(f"| `{rule}` | {len(by_rule[rule])} | {len(sample)} | {real} |")
    return 1 if unlabelled else 0


if __name__ == "__main__":
    sys.exit(main())
