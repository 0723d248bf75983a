"""Compares cases with their snapshots, or renews the snapshots."""

import difflib
from pathlib import Path

from . import dump_cases, fetch_cases, prefix_cases, release_cases, rule_cases, source_cases
from .case import CASES, Case, Failure

EVALUATOR = "evaluator"


def folders():
    paths = [*CASES.glob("*/*.case"), *CASES.glob("*/*.snap")]
    return sorted({path.parent.name for path in paths})


def render_rule(program, case):
    kinds = {"source": source_cases, **dict.fromkeys(fetch_cases.COMMANDS, fetch_cases)}
    kind = kinds.get(program.topics.get(case.folder), rule_cases)
    if any(heading.startswith("upstream/") for heading, _ in case.sections):
        kind = source_cases
    if any(heading == "spec" for heading, _ in case.sections):
        kind = prefix_cases
    if program.topics.get(case.folder) in release_cases.COMMANDS:
        kind = release_cases
    results = [kind.render(program, case, dialect) for dialect in case.dialects]
    texts, reported = zip(*results)
    # The name states what is expected, so that renewing cannot turn a case into its opposite.
    if case.is_near_miss and any(reported):
        raise Failure("a case named ok-* must be silent:\n" + texts[reported.index(True)])
    if not case.is_near_miss and not any(reported):
        raise Failure("the rule reports nothing, and the case is not named ok-*:\n" + texts[0])
    return texts


def render(program, case):
    if case.folder == EVALUATOR:
        texts = [dump_cases.render(program, case, dialect) for dialect in case.dialects]
    else:
        texts = render_rule(program, case)
    if len(texts) == 1:
        return texts[0].rstrip() + "\n"
    dialects_of = {}
    for dialect, text in zip(case.dialects, texts):
        dialects_of.setdefault(text, []).append(dialect)
    parts = [f"== {', '.join(dialects)} ==\n{text}" for text, dialects in dialects_of.items()]
    return "".join(parts).rstrip() + "\n"


def run_case(program, path, renew):
    case = Case(path)
    if program.is_quick and case.is_near_miss:
        return
    actual = render(program, case)
    snapshot = path.with_suffix(".snap")
    expected = snapshot.read_text(encoding="utf-8") if snapshot.exists() else ""
    if actual == expected:
        return
    if not renew:
        diff = difflib.unified_diff(expected.splitlines(True), actual.splitlines(True))
        raise Failure("not as in its snapshot; if right, use --renew:\n" + "".join(list(diff)[2:]))
    snapshot.write_text(actual, encoding="utf-8")
    print(f"renewed {path.parent.name}/{snapshot.name}")


def run(program, name, renew):
    """The failures in the folder or the case file that `name` names."""
    given = CASES / name if (CASES / name).exists() else Path(name).resolve()
    failures = []
    for snapshot in sorted(given.glob("*.snap")):
        if not snapshot.with_suffix(".case").exists():
            if renew:
                snapshot.unlink()
            else:
                failures.append(f"{given.name}/{snapshot.name}: a snapshot without a case")
    paths = [given] if given.is_file() else sorted(given.glob("*.case"))
    if not paths:
        failures.append(f"{name}: no cases there")
    for path in paths:
        try:
            run_case(program, path, renew)
        except Failure as failure:
            failures.append(f"{path.parent.name}/{path.name}: {failure}")
    return failures
