#!/usr/bin/env python3
"""Times `check` on an environment of 700 roots with its lockfile, beside Spack on 10 of them.

Spack would need hours to lock all 700, so the lockfile has the graphs that `spacklint why` finds,
in records that are copies of Spack's own. Exit status: 0 if the target is met, else 1.
"""

import argparse
import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from speed import BUILTIN, PROJECT, measure, run_once, verdict

ROOTS = 700
COMPILERS = {"c": "/usr/bin/gcc", "cxx": "/usr/bin/g++", "fortran": "/usr/bin/gfortran"}


def possible_roots(options, repository):
    """A seeded sample of the packages that can be built, each with its nodes."""
    dump = subprocess.check_output([options.spacklint, "dump", repository], text=True)
    names = sorted(each["name"] for each in map(json.loads, dump.splitlines()) if each["versions"])
    sample = random.Random(options.seed).sample(names, ROOTS + 100)
    why = [options.spacklint, "why", "--output-format", "json", "--repo", repository, *sample]
    answers = json.loads(subprocess.run(why, capture_output=True, text=True).stdout)
    return {each["spec"]: each["nodes"] for each in [a for a in answers if a["nodes"]][:ROOTS]}


def write_environment(folder, roots, unify):
    version = subprocess.check_output([COMPILERS["c"], "-dumpfullversion"], text=True).strip()
    external = {"spec": f"gcc@{version} languages:=c,c++,fortran", "prefix": "/usr"}
    packages = {"gcc": {"externals": [{**external, "extra_attributes": {"compilers": COMPILERS}}]}}
    settings = {"specs": roots, "packages": packages, "concretizer": {"unify": unify}}
    folder.mkdir()
    (folder / "spack.yaml").write_text(json.dumps({"spack": settings}, indent=1))


def lock_like(real, graphs):
    model = max(real["concrete_specs"].values(), key=lambda record: len(record["parameters"]))
    records = {}
    roots = []
    for root, nodes in graphs.items():
        keys = [f"{node['name']}@{node['version']}{node['variants']}" for node in nodes]
        for key, node in zip(keys, nodes):
            switches = {each[1:]: each[0] == "+" for each in node["variants"] if each[0] in "+~"}
            own = {"name": node["name"], "version": node["version"] or "git.any", "hash": key}
            records.setdefault(key, {**model, **own, "parameters": switches, "dependencies": []})
        edge = {"parameters": {"deptypes": ["link"], "virtuals": []}}
        records[keys[0]]["dependencies"] = [{"hash": key, **edge} for key in keys[1:]]
        roots.append({"hash": keys[0], "spec": root})
    return {**real, "roots": roots, "concrete_specs": records}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of spack-packages")
    parser.add_argument("--spacklint", type=Path, default=PROJECT / "build/spacklint")
    parser.add_argument("--spack", default="spack", help="a command whose builtin is the checkout")
    parser.add_argument("--rounds", type=int, default=3, help="for spacklint; Spack runs once")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.spacklint = options.spacklint.resolve()
    repository = options.checkout.resolve() / BUILTIN
    graphs = possible_roots(options, repository)

    # Spack asks a version's git server for its commit when it concretizes.
    os.environ["GIT_ALLOW_PROTOCOL"] = "file"
    spack = [*shlex.split(options.spack), "-c", "concretizer:concretization_cache:enable:false"]
    # The first run builds Spack's index of the repository.
    subprocess.run([*spack, "spec", "zlib"], check=True, stdout=subprocess.DEVNULL)
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        few = Path(scratch, "few")
        write_environment(few, list(graphs)[:10], False)
        solving = run_once([*spack, "-e", few, "concretize"]).seconds
        lock = json.dumps(lock_like(json.loads((few / "spack.lock").read_text()), graphs))
        print(
            f"Spack took {solving:.0f} s; the lockfile has {len(lock) >> 20} MiB", file=sys.stderr
        )
        print("| Run | Measured | Target | |\n|---|---|---|---|")
        for unify in (False, True):
            folder = Path(scratch, f"unify-{unify}")
            write_environment(folder, list(graphs), unify)
            (folder / "spack.lock").write_text(lock)
            check = [options.spacklint, "check", "--isolated", "--no-cache", "--repo", repository]
            name = f"{ROOTS} roots, `unify: {str(unify).lower()}`"
            seconds = measure({name: [*check, folder]}, options.rounds)[name].seconds
            met.append(verdict(name, seconds / solving, 0.1, "of Spack's time for 10"))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
