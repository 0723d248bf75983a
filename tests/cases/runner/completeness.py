"""Fails if a rule, or the fix that it offers, has no case."""

import re

from .case import CASES, Case
from .snapshots import EVALUATOR, folders

PROJECT = CASES.parents[1]

# A rule's file tells whether it offers a fix, but these have their subject offer it.
FIXED_ELSEWHERE = ("moved-url", "https-available", "missing-language", "missing-dependency")

OFFERS_FIX = re.compile(
    r"\b(offer_(fix|dependency|edits)|report_undeclared|report_stray)\(|\bfix = "
)
SHOWS_FIX = re.compile(r"^(un)?safe fix for ", re.MULTILINE)


def texts_in(folder, pattern):
    return [path.read_text(encoding="utf-8") for path in folder.rglob(pattern)]


def gaps_in_cases(rule):
    cases = [Case(path) for path in (CASES / rule).glob("*.case")]
    if all(case.is_near_miss for case in cases):
        yield "no case in which it reports"
    if not any(case.is_near_miss for case in cases):
        yield "no near miss (ok-*.case)"
    source = texts_in(PROJECT / "rules", rule.replace("-", "_") + ".cpp")
    snapshots = texts_in(CASES / rule, "*.snap")
    offers_fix = rule in FIXED_ELSEWHERE or any(map(OFFERS_FIX.search, source))
    if offers_fix and not any(map(SHOWS_FIX.search, snapshots)):
        yield "no case that shows its fix"


def gaps(rule, topic):
    # The rules of `trial` need a Spack, so its tests with recordings of one stand in for cases.
    if rule == "unused-language":
        if not any(rule in text for text in texts_in(CASES.parent / "installed", "*.py")):
            yield "no test in tests/installed that names it, though only a trial can report it"
    elif topic != "trial":
        yield from gaps_in_cases(rule)
    elif not any(rule in text for text in texts_in(CASES.parent / "trial", "*.cpp")):
        yield "no test in tests/trial that names it"


def run(program):
    topics = program.topics
    failures = [f"{rule}: {gap}" for rule, topic in topics.items() for gap in gaps(rule, topic)]
    strays = set(folders()) - set(topics) - {EVALUATOR}
    return failures + [f"{name}: a folder that is named after no rule" for name in sorted(strays)]
