#!/usr/bin/env python3
"""Compares `spacklint why`, and the topic graph, with a real Spack's concretizer.

  random    specs of seeded small repositories
  sites     environments over such repositories, which `check` judges
  real      seeded specs of the builtin repository
  findings  the witnesses of findings of the topic graph on the builtin repository

Fails if a spec that Spack solves is called impossible, or if under 95% of Spack's refusals are
reported. For sites, the Spack must have no compiler configured. Nothing is downloaded or built.
"""

import argparse
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "graph"))
from random_repository import RandomRepository  # noqa: E402
from random_site import SECOND_COMPILER, RandomSite  # noqa: E402

STUB = """from spack_repo.builtin.build_systems.generic import Package

from spack.package import *


class {}(Package):
    has_code = False
    version("1")
"""


def write_small_builtin(options):
    """Spack solves in a fraction of the time without the real packages."""
    root = options.work / "spack_repo/builtin"
    shutil.rmtree(options.work / "spack_repo", ignore_errors=True)
    shutil.copytree(options.builtin / "build_systems", root / "build_systems")
    shutil.copy(options.builtin / "repo.yaml", root)
    for name in ("gcc", "gcc_runtime", "glibc", "compiler_wrapper"):
        shutil.copytree(options.builtin / "packages" / name, root / "packages" / name)
    gcc = root / "packages/gcc/package.py"
    gcc.write_text(re.sub(r" depends_on\(", " (lambda *a, **k: None)(", gcc.read_text()))
    for name in ("python_venv", "gmake", "gnuconfig"):
        (root / "packages" / name).mkdir()
        text = STUB.format(name.title().replace("_", ""))
        (root / "packages" / name / "package.py").write_text(text)
    (root / "packages/llvm").mkdir()
    (root / "packages/llvm/package.py").write_text(SECOND_COMPILER)
    return root


def random_questions(options):
    for seed in range(options.seed, options.seed + options.count):
        repository = RandomRepository(seed)
        root = options.work / f"spack_repo/random{seed}"
        repository.write(root, root.name)
        for spec in sorted({str(repository.request()) for _ in range(2)}):
            yield {"spec": spec, "repository": str(root)}


def site_questions(options):
    for seed in range(options.seed, options.seed + options.count):
        site = RandomSite(seed)
        root = options.work / f"spack_repo/random{seed}"
        site.repository.write(root, root.name)
        spec, *more = site.roots
        yield {"spec": spec, "more": more, "settings": site.settings, "repository": str(root)}


def verdict_on_site(options, question):
    """A requirement that can never be met says nothing of the roots, which may avoid it."""
    folder = Path(question["repository"])
    specs = [question["spec"], *question["more"]]
    (folder / "spack.yaml").write_text(
        json.dumps({"spack": {"specs": specs, **question["settings"]}})
    )
    arguments = ("check", "--isolated", "--spack-version", options.release, "spack.yaml")
    found = spacklint(options, *arguments, folder=folder)
    rules = {each["rule"] for each in found if each["severity"] != "note"}
    if rules & {"impossible-root", "conflicting-roots", "missing-external"}:
        return "impossible"
    if any(each["rule"] == "unmatched-external" for each in found):
        return "impossible"
    if rules:
        return "otherwise at fault"
    return "noted" if found else "possible"


def verdict_on(options, question):
    if "settings" in question:
        return verdict_on_site(options, question)
    flags = ["--deprecated"] * question.get("deprecated", False)
    (ours,) = spacklint(options, "why", question["spec"], *flags, folder=question.get("repository"))
    return ours["verdict"]


def spacklint(options, *arguments, folder=None):
    command = [options.spacklint, *arguments, "--output-format", "json", "--repo", options.builtin]
    done = subprocess.run(command, cwd=folder or options.builtin, capture_output=True, text=True)
    return json.loads(done.stdout) if done.stdout else sys.exit(f"{command}: {done.stderr}")


def real_questions(options):
    """An old version, a variant or a dependency's version is what makes a real spec impossible."""
    command = [options.spacklint, "dump", options.builtin]
    lines = subprocess.check_output(command, text=True).splitlines()
    recipes = {recipe["name"]: recipe for recipe in map(json.loads, lines) if recipe["versions"]}
    rng = random.Random(options.seed)
    for name in rng.sample(sorted(recipes), options.count):
        spec = f"{name}@={rng.choice(sorted(recipes[name]['versions']))}"
        root, *below = spacklint(options, "why", name)[0]["nodes"] or [{"variants": []}]
        switches = [variant[1:] for variant in root["variants"] if variant[0] in "+~"]
        for switch in rng.sample(switches, min(len(switches), 2)):
            spec += f" {rng.choice('+~')}{switch}"
        others = [node["name"] for node in below[:20] if node["name"] in recipes]
        if others and rng.random() < 0.5:
            other = rng.choice(others)
            spec += f" ^{other}@={rng.choice(sorted(recipes[other]['versions']))}"
        yield {"spec": spec}


def finding_questions(options):
    findings = spacklint(options, "check", "--isolated", "--no-cache", "--select", "graph")
    solved = [each for each in findings if "witness" in each.get("details", {})]
    # A Spack that can solve nothing would refuse every witness.
    yield {"spec": "zlib"}
    for finding in random.Random(options.seed).sample(solved, options.count):
        deprecated = finding["rule"] != "needs-deprecated"
        yield {"spec": finding["details"]["witness"], "deprecated": deprecated}


def ask_spack(options, questions):
    asked, answers = options.work / "questions.jsonl", options.work / "answers.jsonl"
    asked.write_text("".join(json.dumps(question) + "\n" for question in questions))
    command = [*shlex.split(options.spack), "python", HERE / "solve_verdicts.py", asked, answers]
    if not options.answered_only:
        subprocess.run(command, check=True, env={**os.environ, "BUILTIN": str(options.builtin)})
    lines = answers.read_text().splitlines()
    return [answer for answer in map(json.loads, lines) if answer["question"] in questions]


def compare(options, answers):
    counts = Counter()
    for answer in answers:
        question, refusal = answer["question"], answer["refusal"]
        outcome = ("refused" if refusal else "solved", verdict_on(options, question))
        counts[outcome] += 1
        if outcome not in (
            ("refused", "impossible"),
            ("solved", "possible"),
            ("solved", "otherwise at fault"),
            ("solved", "noted"),
        ):
            print(*outcome, question, refusal and refusal.replace("\n", " "))
    for (theirs, ours), count in sorted(counts.items()):
        print(f"Spack {theirs}, spacklint says {ours}: {count}")
    refusals = sum(count for (theirs, _), count in counts.items() if theirs == "refused")
    proved = counts["refused", "impossible"] + counts["refused", "otherwise at fault"]
    is_sound = counts["solved", "impossible"] == 0 and counts["solved", "possible"] > 0
    return is_sound and proved >= 0.95 * refusals


def main():
    kinds = {"random": random_questions, "real": real_questions, "findings": finding_questions}
    kinds["sites"] = site_questions
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("builtin", type=Path, help="Spack's builtin repository")
    parser.add_argument("work", type=Path, help="keeps Spack's answers for a later run")
    parser.add_argument("--spack", default="spack", help="a command whose builtin is $BUILTIN")
    parser.add_argument("--spacklint", type=Path, default=HERE.parents[1] / "build/spacklint")
    parser.add_argument("--release", default="1.2", help="that of the Spack, for sites")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--answered-only", action="store_true", help="do not run Spack")
    options = parser.parse_args()
    for name in ("builtin", "work", "spacklint"):
        setattr(options, name, getattr(options, name).resolve())
    options.work.mkdir(parents=True, exist_ok=True)
    if options.kind in ("random", "sites"):
        options.builtin = write_small_builtin(options)
    return 0 if compare(options, ask_spack(options, list(kinds[options.kind](options)))) else 1


if __name__ == "__main__":
    sys.exit(main())
