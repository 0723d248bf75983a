#!/usr/bin/env python3
"""Compares spacklint with a real Spack on whether mutants of real recipes load.

Prints each disagreement, then the figures. Fails unless 99% of the mutants that Spack cannot load
get an error, and none that loads is called unloadable. Nothing is downloaded or built.
"""

import argparse
import difflib
import itertools
import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from mutations import MUTATIONS, Recipe, mutate

HERE = Path(__file__).resolve().parent
# Rules whose every finding says that the recipe does not load. Others say so in their details.
UNLOADABLE = {"syntax-error", "missing-class", "missing-patch-file"}


def package_name(folder):
    return folder.name.lstrip("_").replace("_", "-")


def check(options, root, *flags):
    """The errors in the repository at `root`, by package."""
    command = [options.spacklint, "check", root, "--repo", options.builtin, "--isolated", *flags]
    command += ["--spack-version", options.spack_version, "--no-cache", "--output-format", "json"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"spacklint exited with {done.returncode}:\n{done.stderr}")
    errors = {}
    for finding in json.loads(done.stdout):
        if finding["severity"] == "error":
            errors.setdefault(finding["package"], []).append(finding)
    return errors


def write_mutants(options, root):
    """One mutant for each of some recipes without errors. Returns what was done to each."""
    rng = random.Random(options.seed)
    faulty = check(options, options.builtin)
    paths = sorted(options.builtin.glob("packages/*/package.py"))
    texts = {path.parent: path.read_text(encoding="utf-8") for path in paths}
    # The parser's columns count bytes, and a copy has no neighbours to import.
    unused = [f for f, text in texts.items() if text.isascii() and "\nfrom ." not in text]
    unused = [folder for folder in unused if package_name(folder) not in faulty]
    changes = {}
    for mutation in itertools.islice(itertools.cycle(MUTATIONS), options.count):
        text = None
        while text is None:
            # Long recipes have more kinds of code, so they get a better chance.
            folder = max(rng.sample(unused, rng.choice([1, 4])), key=lambda f: len(texts[f]))
            text = mutate(rng, mutation, Recipe(package_name(folder), texts[folder]))
        unused.remove(folder)
        copy = shutil.copytree(folder, root / "packages" / folder.name)
        (copy / "package.py").write_text(text, encoding="utf-8")
        lines = difflib.unified_diff(texts[folder].splitlines(), text.splitlines(), n=0)
        diff = [line for line in list(lines)[2:] if line[0] != "@"]
        changes[package_name(folder)] = "\n".join([mutation.__name__, *diff])
    api = "" if options.spack_version.startswith("0.") else "  api: v2.0\n"
    (root / "repo.yaml").write_text(f"repo:\n  namespace: mutants\n{api}")
    return changes


def calls_unloadable(finding):
    return finding["rule"] in UNLOADABLE or finding.get("details", {}).get("fails") == "loading"


def compare(options, folder):
    root = folder / "spack_repo/mutants"
    changes_file, verdicts_file = folder / "changes.json", folder / "verdicts.json"
    if not changes_file.exists():
        changes_file.write_text(json.dumps(write_mutants(options, root)))
    if not verdicts_file.exists():
        judge = [options.spack, "python", HERE / "load_verdicts.py", root, verdicts_file]
        subprocess.run(judge, check=True)
    changes, verdicts = (json.loads(file.read_text()) for file in (changes_file, verdicts_file))
    errors = check(options, root)
    broken = [name for name in changes if verdicts[name]]
    missed = [name for name in broken if name not in errors]
    for name in missed:
        print(f"MISSED {name}: {changes[name]}\n  Spack: {verdicts[name][:200]}\n")
    wronged = 0
    for name in changes:
        claims = [f["message"] for f in errors.get(name, []) if calls_unloadable(f)]
        if claims and not verdicts[name]:
            wronged += 1
            print(f"LOADS {name}: {changes[name]}\n  spacklint: {claims[0]}\n")
    caught = len(broken) - len(missed)
    named = sum(any(map(calls_unloadable, errors.get(name, []))) for name in broken)
    print(f"Spack {options.spack_version} cannot load {len(broken)} of {len(changes)} mutants.")
    print(f"{caught} of those get an error ({caught / len(broken):.1%}).")
    print(f"{named} of those are called unloadable, and {wronged} of the others.")
    return 0 if caught >= 0.99 * len(broken) and wronged == 0 else 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spack", help="the `spack` command, which must know the builtin repository")
    parser.add_argument("spack_version", help="its release, such as 1.2")
    parser.add_argument("builtin", type=Path, help="that repository's folder")
    parser.add_argument("--spacklint", type=Path, default=HERE.parents[1] / "build/spacklint")
    parser.add_argument("--count", type=int, default=2600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="keep or reuse the mutants and verdicts here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="spacklint-mutants-") as scratch:
        return compare(options, (options.keep or Path(scratch)).resolve())


if __name__ == "__main__":
    sys.exit(main())
