#!/usr/bin/env python3
"""Replays pull requests through the hook's command, and looks for crashes and for false blame.

CLONE must have the pull requests as refs/pull/N/head. Those with even numbers are drawn. Each is
staged against its merge base. Every finding of the hook is then sought again in the base, by runs
that compare nothing: `check` on the package, or `why` on the spec that a finding of the topic
`graph` names. With --difference, the hook's findings are also compared with the difference of
two full runs. The exit status is 1 if a run crashed, a finding blames the change for an older
fault, or that comparison fails.
"""

import collections
import json
import random
import statistics
import subprocess
import sys
import time

from checkout import REFERENCE_COMMIT, parser_for, scratch_checkout

HOOK = ["check", "--staged", "--extend-select", "graph", "--output-format", "json"]
PullRequest = collections.namedtuple("PullRequest", "number head base")


def draw(checkout, options):
    """A seeded sample, in the order of the numbers, which keeps each checkout small."""
    listing = subprocess.check_output(
        ["git", "for-each-ref", "--format=%(refname) %(objectname)", "refs/pull/*/head"],
        cwd=options.clone,
        text=True,
    )
    heads = {int(line.split("/")[2]): line.split()[1] for line in listing.splitlines()}
    numbers = options.only or sorted(number for number in heads if number % 2 == 0)
    random.Random(options.seed).shuffle(numbers)
    drawn = []
    for number in numbers:
        merge_base = ["git", "merge-base", REFERENCE_COMMIT, heads[number]]
        base = subprocess.run(merge_base, cwd=checkout.root, capture_output=True, text=True).stdout
        # A pull request that was merged without squashing is its own merge base.
        if base.strip() not in ("", heads[number]):
            drawn.append(PullRequest(number, heads[number], base.strip()))
        if len(drawn) == options.count:
            break
    part, parts = map(int, options.shard.split("/"))
    return sorted(drawn)[len(drawn) * (part - 1) // parts : len(drawn) * part // parts]


def attempt(checkout, *arguments):
    command = [checkout.program, *arguments, "--cache-dir", checkout.cache]
    return subprocess.run(command, cwd=checkout.root, capture_output=True, text=True, timeout=1800)


def has_crashed(done):
    return done.returncode not in (0, 1, 2) or "internal error" in done.stderr


def place_of(finding):
    folder, _, name = finding["path"].rpartition("/")
    return folder if "/packages/" in finding["path"] and name == "package.py" else finding["path"]


def count_alike(checkout, findings):
    """How often a plain check of its file reports each finding, in the present checkout."""
    places = {place_of(finding) for finding in findings}
    present = [place for place in places if (checkout.root / place).exists()]
    done = attempt(checkout, "check", "--output-format", "json", *present) if present else None
    found = json.loads(done.stdout or "[]") if done else []
    return collections.Counter((each["rule"], each["path"], each["message"]) for each in found)


def was_impossible(checkout, finding):
    """Whether the base declares the finding's witness, and rules it out just as badly."""
    options = [] if finding["rule"] == "needs-deprecated" else ["--deprecated"]
    witness = finding["details"]["witness"]
    done = attempt(checkout, "why", "--output-format", "json", *options, witness)
    if done.returncode != 1:
        return False
    (answer,) = json.loads(done.stdout)
    # The topic `graph` takes it that a user may set a sticky variant or configure an external.
    if answer["works_with_externals"] or any("is sticky" in s["message"] for s in answer["proof"]):
        return False
    # The proof for a variant or a value that the base lacks is the line of its class alone.
    return not all((step["excerpt"] or "").startswith("class ") for step in answer["proof"])


def older_faults(checkout, pull, findings):
    """Those of the hook's findings that the base has too. The head must be checked out."""
    of_graph = list(filter(is_of_graph, findings))
    others = [each for each in findings if each not in of_graph]
    at_head = count_alike(checkout, others)
    checkout.switch_to(pull.base)
    at_base = count_alike(checkout, others)
    keys = [(each["rule"], each["path"], each["message"]) for each in others]
    older = [each for each, key in zip(others, keys) if at_base[key] >= max(at_head[key], 1)]
    return older + [each for each in of_graph if was_impossible(checkout, each)]


def describe(finding):
    return f"{finding['path']}:{finding['line']}: {finding['rule']}: {finding['message']}"


def is_of_graph(finding):
    return "dependents" in finding.get("details", {})


def differences(checkout, pull, reported):
    """How the hook's findings differ from those that a full run gains. The head is checked out."""

    def full_run():
        return json.loads(attempt(checkout, *HOOK[:1], *HOOK[2:]).stdout)

    def keys(findings):
        judged = [each for each in findings if each["rule"] != "not-checked"]
        return collections.Counter(
            (each["rule"], each["package"], each["fingerprint"])
            for each in judged
            if not is_of_graph(each)
        )

    at_head = full_run()
    checkout.switch_to(pull.base)
    at_base = full_run()
    gained = keys(at_head) - keys(at_base)
    yield from (f"only the hook has {key}" for key in keys(reported) - gained)
    yield from (f"only the full run gains {key}" for key in gained - keys(reported))
    # The hook words a fault of the graph at the changed line, so only its presence is compared.
    known = {each["fingerprint"] for each in at_base}
    for finding in filter(is_of_graph, at_head):
        if finding["fingerprint"] in known or any(map(is_of_graph, reported)):
            continue
        if attempt(checkout, "why", finding["details"]["witness"]).returncode == 0:
            yield f"only the full run gains {describe(finding)}"


def replay(checkout, pull, counts, compares):
    """Counts what came of one pull request, and returns the seconds that the hook took."""
    checkout.switch_to(pull.head)
    checkout.git("reset", "--quiet", "--soft", pull.base)
    start = time.perf_counter()
    done = attempt(checkout, *HOOK)
    seconds = time.perf_counter() - start
    outcome = (
        "crashed" if has_crashed(done) else ("passed", "blocked", "not judged")[done.returncode]
    )
    counts[outcome] += 1
    if outcome in ("crashed", "not judged"):
        print(f"{pull.number}: {outcome}:\n{done.stderr[-3000:]}", flush=True)
    if compares and outcome in ("passed", "blocked"):
        for line in differences(checkout, pull, json.loads(done.stdout)):
            counts["differences"] += 1
            print(f"{pull.number}: DIFFERENCE: {line}", flush=True)
    if outcome == "blocked":
        checkout.switch_to(pull.head)
        findings = [each for each in json.loads(done.stdout) if each["severity"] != "note"]
        older = older_faults(checkout, pull, findings)
        counts.update({"findings": len(findings), "older faults": len(older)})
        rules = dict(collections.Counter(finding["rule"] for finding in findings))
        print(f"{pull.number}: blocked in {seconds:.1f} s: {rules}", flush=True)
        for finding in older:
            print(f"{pull.number}: OLDER FAULT: {describe(finding)}", flush=True)
    return seconds


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shard", default="1/1", metavar="I/N", help="take one part of the sample")
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="replay just these")
    parser.add_argument("--difference", action="store_true", help="compare with two full runs")
    options = parser.parse_args()
    counts = collections.Counter({"crashed": 0, "older faults": 0})
    with scratch_checkout(options) as checkout:
        seconds = []
        for pull in draw(checkout, options):
            seconds.append(replay(checkout, pull, counts, options.difference))
            if len(seconds) % 25 == 0:
                print(f"{len(seconds)} replayed", flush=True)
    print(f"{len(seconds)} pull requests:", ", ".join(f"{n} {k}" for k, n in counts.items()))
    print(f"seconds: median {statistics.median(seconds):.2f}, most {max(seconds):.1f}")
    return 1 if counts["crashed"] or counts["older faults"] or counts["differences"] else 0


if __name__ == "__main__":
    sys.exit(main())
