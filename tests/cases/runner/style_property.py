"""The property that the style of a recipe changes no finding, tried on the recipes of all cases."""

import json
import os
import re
from collections import Counter
from pathlib import Path
from random import Random

from . import fetch_cases, restyling
from .case import CASES, Case, Link, decode
from .fixes import offset_of, parse

# These show a limit, and take long for it.
SLOW = ("limit-exceeded/", "solver-budget/", "graph-budget/", "evaluator/limits")
# These go by comments or by paragraphs, which restyling changes.
ABOUT_STYLE = ("commented-out-code", "dated-header", "leftover-mark", "version-order")


def is_python(path, content):
    if isinstance(content, Link) or not path.endswith(".py") or not content:
        return False
    try:
        content.encode("utf-8")
        parse(content)
    except (SyntaxError, UnicodeError):
        return False
    return not content.startswith("\ufeff")


def restyled_repository(files, random):
    sources = {path: text for path, text in files.items() if is_python(path, text)}
    # One recipe's comment may also be taken for code about another recipe.
    words = re.findall(r"[A-Za-z_]\w+", " ".join([*files, *sources.values()]))
    return {**files, **{p: restyling.restyled(text, random, words) for p, text in sources.items()}}


def essence(finding, path):
    """What must not change: the rule, the severity, and the token that is pointed at."""
    text = decode(path.read_bytes()) if path.is_file() else ""
    position = 0
    if is_python(path.name, text):
        offset = offset_of(text, finding["line"], finding["column"])
        position = restyling.position_in_code(text, offset)
    return f"{path.parent.name}: {finding['severity']}[{finding['rule']}] at token {position}"


def findings_by_root(program, roots, options):
    """Checks all the repositories in one run. For each, the essence and message of its findings."""
    arguments = ["check", "--no-cache", "--no-fold", "--select", "all", "--output-format", "json"]
    # A note on a whole file stands at its start, whatever is there.
    arguments += ["--ignore", ",".join(["not-checked", *ABOUT_STYLE])]
    done = program.run([*arguments, *options, *roots], program.scratch)
    found = {root: [] for root in roots}
    for finding in json.loads(done.stdout):
        path = Path(os.path.normpath(program.scratch / finding["path"]))
        root = next(folder for folder in path.parents if folder in found)
        found[root].append((essence(finding, path), finding["message"]))
    return found


def differences(before, after):
    for verb, one, other in (("loses", before, after), ("gains", after, before)):
        for key in Counter(key for key, _ in one) - Counter(key for key, _ in other):
            yield f"{verb} {key}: {dict(one)[key]}"


def failures_among(program, cases, seeds, options):
    trials = []
    for case in cases:
        for dialect in case.dialects:
            files = case.files(dialect)
            original = program.write(files)
            for seed in seeds:
                random = Random(f"{seed} {case.name} {dialect}")
                changed = program.write(restyled_repository(files, random))
                trials.append((f"{case.name} ({dialect}, seed {seed})", original, changed))
    found = findings_by_root(program, {root for _, *roots in trials for root in roots}, options)
    for name, original, changed in trials:
        for difference in differences(found[original], found[changed]):
            yield f"restyled, {name} {difference}"


def run(program, seeds):
    cases = [Case(path) for path in sorted(CASES.glob("*/*.case"))]
    cases = [case for case in cases if not case.name.startswith(SLOW)]
    cases = [case for case in cases if program.topics.get(case.folder) not in fetch_cases.COMMANDS]
    with_builtin = [case for case in cases if case.has_builtin]
    without = [case for case in cases if not case.has_builtin]
    return [
        *failures_among(program, with_builtin, seeds, ["--repo", program.builtin]),
        *failures_among(program, without, seeds, []),
    ]
