#!/usr/bin/env python3
"""Checks real environments and scopes, and mutants of their files, beside each one's own Spack.

TABLE has the columns `path` (a spack.yaml, or a scope's folder), `release`, `spack` (the root of
that release) and `repos` (its repositories, with `:` between them). Every error is printed, to be
read. PYTHON has to run each of those Spacks.
"""

import argparse
import csv
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
SECTIONS = "bootstrap ci compilers concretizer config mirrors modules packages repos upstreams"
REFUSING = "invalid-yaml,invalid-config,duplicate-key"
KEY = re.compile(r"^(\s*(?:- )?)([\w-]{3,})(::?)( +[^#\s][^#]*?)?(\s*(?:#.*)?)$")
ITEM = re.compile(r"^(\s*- )([^#\s&*][^#]*?)(\s*(?:#.*)?)$")


def mutated(line, chance):
    """The line with one slip in it, or None."""
    if key := KEY.match(line):
        start, name, colon, value, end = key.groups("")
        at = chance.randrange(len(name))
        choices = [f"{start}{name[:at]}{name[at + 1 :]}{colon}{value}{end}"]
        choices += [f"{start}{name}s{colon}{value}{end}", f"{start}wibble{colon}{value}{end}"]
        if value and "&" not in value:
            bare = value.strip().strip("'\"[]")
            others = ("yes", "7", "-1", "[]", "{a: b}", "", bare, f"[{value}]", f"%{bare}")
            choices += [f"{start}{name}{colon} {other}" for other in others]
            choices += [f"{line}\n{' ' * len(start)}{name}{colon}{value}"]
        return chance.choice(choices)
    if item := ITEM.match(line):
        start, value, _ = item.groups()
        bare = value.strip("'\"")
        return start + chance.choice(["1.5", "true", f"[{value}]", f"{bare}@1:", f"@{bare}", ""])
    return None


def files_of(row):
    path = Path(row["path"])
    named = [path / f"{name}.yaml" for name in SECTIONS.split()]
    return [path] if path.is_file() else [each for each in named if each.is_file()]


def taken_by_spack(options, spack, paths):
    done = subprocess.run(
        [options.python, HERE / "config_verdicts.py", spack],
        input="".join(f"{path}\n" for path in paths),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        check=True,
    )
    verdicts = re.findall(r"(?m)^verdict: (\w+)", done.stdout)
    return {path for path, verdict in zip(paths, verdicts, strict=True) if verdict == "ok"}


def findings_on(options, release, paths, *arguments):
    command = [options.spacklint, "check", "--isolated", "--no-cache", "--output-format", "json"]
    command += ["--spack-version", release, *arguments, *paths]
    done = subprocess.run(command, cwd="/", capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    return [{**each, "path": Path("/", each["path"])} for each in json.loads(done.stdout)]


def judge_files(options, rows, counts):
    """Returns the files that Spack takes, each with its row."""
    first = rows[0]
    files = [path for row in rows for path in files_of(row)]
    taken = taken_by_spack(options, first["spack"], files)
    repos = [f"--repo={repo}" for repo in first["repos"].split(":")]
    refused = set()
    for each in findings_on(options, first["release"], files, "--select", "config", *repos):
        counts[f"{each['severity']}[{each['rule']}]"] += 1
        if each["severity"] == "error" or options.warnings:
            print("{path}:{line}: {severity}[{rule}] {message}".format(**each), first["release"])
        if each["severity"] == "error" and each["rule"] in REFUSING.split(","):
            refused.add(each["path"])
    for path in files:
        verdict = f"Spack {'takes' if path in taken else 'refuses'}"
        verdict += f", spacklint {'refuses' if path in refused else 'takes'}"
        counts[verdict] += 1
        if (path in taken) == (path in refused):
            print(f"{path}: {verdict}")
    return [(path, first) for path in files if path in taken]


def judge_mutants(options, sources, scratch, counts):
    chance = random.Random(options.seed)
    by_spack = defaultdict(dict)
    while sum(map(len, by_spack.values())) < options.mutants:
        source, row = chance.choice(sources)
        lines = source.read_text().split("\n")
        number = chance.randrange(len(lines))
        if (line := mutated(lines[number], chance)) is None:
            continue
        # Its scope's other files help to tell that it is Spack's.
        path = Path(tempfile.mkdtemp(dir=scratch), source.name)
        for other in files_of({"path": source.parent}) if source.name != "spack.yaml" else []:
            path.with_name(other.name).write_bytes(other.read_bytes())
        path.write_text("\n".join([*lines[:number], line, *lines[number + 1 :]]))
        by_spack[row["release"], row["spack"]][path] = (number + 1 + line.count("\n"), line)
    for (release, spack), mutants in by_spack.items():
        taken = taken_by_spack(options, spack, list(mutants))
        found = findings_on(options, release, list(mutants), "--select", REFUSING)
        for path, (number, line) in mutants.items():
            lines = [f["line"] for f in found if f["path"] == path and f["severity"] == "error"]
            outcome = "passed" if not lines else "at its line" if number in lines else "elsewhere"
            counts[f"mutants that Spack {'takes' if path in taken else 'refuses'}, {outcome}"] += 1
            if outcome != ("passed" if path in taken else "at its line"):
                print(f"{release} {path.name}:{number}: {line!r} {outcome} {lines}", path in taken)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("python")
    parser.add_argument("--spacklint", type=Path, default=HERE.parents[1] / "build/spacklint")
    parser.add_argument("--mutants", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--warnings", action="store_true", help="print those too")
    options = parser.parse_args()
    options.spacklint = options.spacklint.resolve()
    groups = defaultdict(list)
    with options.table.open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            groups[row["release"], row["spack"], row["repos"]].append(row)
    counts = Counter()
    sources = [each for rows in groups.values() for each in judge_files(options, rows, counts)]
    with tempfile.TemporaryDirectory(prefix="spacklint-config-") as scratch:
        judge_mutants(options, sources, scratch, counts)
    for name, count in sorted(counts.items()):
        print(f"{count:6}  {name}")


if __name__ == "__main__":
    main()
