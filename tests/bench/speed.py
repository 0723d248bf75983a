#!/usr/bin/env python3
"""Times `spacklint check` beside ruff and `spack audit packages`, and prints the ratios.

Exit status: 0 if every target that was measured is met, else 1. The checkout is only read.
"""

import argparse
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Dict, List, NamedTuple, Sequence

PROJECT = Path(__file__).resolve().parents[2]
BUILTIN = Path("repos/spack_repo/builtin")
RUFF = "ruff check --no-cache --isolated --select F --ignore F403,F405".split()
TENFOLD_ROUNDS = 5
VERSION_ROUNDS = 300


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float


def run_once(command: Sequence[object]) -> Cost:
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=messages
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        # Status 1 means findings, to each of the three programs.
        if process.returncode not in (0, 1):
            messages.seek(0)
            sys.exit(f"{shlex.join(words)} failed:\n{messages.read().decode(errors='replace')}")
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6, usage.ru_utime + usage.ru_stime)


def measure(commands: Dict[str, Sequence[object]], rounds: int) -> Dict[str, Cost]:
    """Medians, after one round that fills the caches. Taking turns spreads any noise evenly."""
    costs: Dict[str, List[Cost]] = {name: [] for name in commands}
    for _ in range(rounds + 1):
        for name, command in commands.items():
            costs[name].append(run_once(command))
    medians = {
        name: Cost(*(statistics.median(column) for column in zip(*runs[1:])))
        for name, runs in costs.items()
    }
    for name, (seconds, megabytes, _) in medians.items():
        print(f"{name:<28} {seconds:8.4f} s {megabytes:6.0f} MB", file=sys.stderr)
    return medians


def multiply(repository: Path, copy: Path) -> None:
    """Makes one repository with each package ten times. The copies depend on the originals."""
    shutil.copytree(repository, copy, ignore=shutil.ignore_patterns("__pycache__"))
    for recipe in sorted(copy.glob("packages/*/package.py")):
        name = "".join(part.capitalize() for part in recipe.parent.name.split("_"))
        name = "_" + name if name[0].isdigit() else name
        text = recipe.read_text(encoding="utf-8")
        for number in range(1, 10):
            folder = recipe.parent.with_name(f"{recipe.parent.name}_copy{number}")
            shutil.copytree(recipe.parent, folder)
            renamed = re.sub(rf"\b{name}\b(?=[(.])", f"{name}Copy{number}", text)
            (folder / "package.py").write_text(renamed, encoding="utf-8")


def verdict(label: str, figure: float, bound: float, unit: str, at_least: bool = False) -> bool:
    met = figure >= bound if at_least else figure <= bound
    target = f"{'at least' if at_least else 'at most'} {bound:g}"
    rounded = float(f"{figure:.2g}")
    print(f"| {label} | {rounded:g} {unit} | {target} | {'met' if met else 'missed'} |")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of spack-packages")
    parser.add_argument("--spacklint", type=Path, default=PROJECT / "build/spacklint")
    parser.add_argument("--spack", default="spack", help="a command whose builtin is the checkout")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--skip", action="append", default=[], choices=["spack", "tenfold"])
    options = parser.parse_args()

    repository = options.checkout / BUILTIN
    ucx = repository / "packages/ucx"
    check = [options.spacklint, "check", "--isolated"]
    with tempfile.TemporaryDirectory() as scratch:
        cached = [*check, "--cache-dir", Path(scratch, "cache")]
        commands: Dict[str, Sequence[object]] = {
            "ruff": [*RUFF, repository / "packages"],
            "all": [*check, "--no-cache", repository],
            "all, no logic": [*check, "--no-cache", "--ignore", "logic", repository],
            "all, warm": [*cached, repository],
            "ucx": [*check, "--no-cache", ucx],
        }
        costs = measure(commands, options.rounds)
        if "spack" not in options.skip:
            # Apart, since Spack's seconds would slow the one large run that always came next: a
            # virtual machine hands idle memory back to its host.
            audits: Dict[str, Sequence[object]] = {
                "spack": [*shlex.split(options.spack), "audit", "packages", "ucx"],
                "ucx, warm": [*cached, ucx],
            }
            costs.update(measure(audits, options.rounds))
        starts: Dict[str, Sequence[object]] = {
            "ruff --version": [shutil.which("ruff"), "--version"],
            "--version": [options.spacklint, "--version"],
        }
        costs.update(measure(starts, VERSION_ROUNDS))
        if "tenfold" not in options.skip:
            large = Path(scratch, "spack_repo/builtin")
            multiply(repository, large)
            os.sync()
            pair: Dict[str, Sequence[object]] = {
                "onefold": commands["all"],
                "tenfold": [*check, "--no-cache", large],
            }
            costs.update(measure(pair, TENFOLD_ROUNDS))

    def ratio(one: str, other: str) -> float:
        return costs[one].seconds / costs[other].seconds

    print("| Run | Measured | Target | |\n|---|---|---|---|")
    met = [
        verdict("whole repository, no cache", ratio("all", "ruff"), 1.5, "times ruff"),
        verdict("its memory", costs["all"].megabytes, 300, "MB"),
        verdict("with the logic rules", ratio("all", "all, no logic"), 1.25, "times without"),
        verdict("whole repository, warm cache", ratio("all, warm", "ruff"), 0.12, "times ruff"),
        verdict("ucx, no cache", ratio("ucx", "ruff"), 0.05, "times ruff"),
        verdict("`--version`", ratio("--version", "ruff --version"), 1, "times ruff's"),
    ]
    if "spack" in costs:
        speedup = ratio("spack", "ucx, warm")
        met.append(verdict("ucx, warm cache", speedup, 50, "times as fast as Spack", at_least=True))
    if "tenfold" in costs:
        memory = costs["tenfold"].megabytes / costs["onefold"].megabytes
        time_taken = ratio("tenfold", "onefold")
        met.append(verdict("ten times the recipes", time_taken, 12, "times the time"))
        met.append(verdict("their memory", memory, 12, "times the memory"))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
