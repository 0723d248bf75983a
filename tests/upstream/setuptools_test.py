#!/usr/bin/env python3
"""Compares the reader of Python projects with real setuptools, on seeded random projects.

Usage: setuptools_test.py PYTHON_NEEDS [COUNT [FIRST_SEED]]

No need may be certain that setuptools does not have, a reading that calls itself complete may lack
none, and 90% of setuptools' needs must be found. It exits with 77 if setuptools cannot judge here.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import PathDistribution
from pathlib import Path

from python_projects import SWITCH, Project

try:
    import setuptools
    from setuptools import build_meta

    try:
        from packaging.requirements import Requirement
    except ImportError:
        from setuptools.extern.packaging.requirements import Requirement
    from distutils.ccompiler import CCompiler
except ImportError:
    sys.exit(77)

LEAST_FOUND = 0.9


def key(kind, name, bounds="", extra=""):
    clauses = sorted(bounds.replace(" ", "").split(","))
    return kind, name.lower().replace("_", "-").replace(".", "-"), ",".join(clauses), extra


def real_needs():
    """Builds the metadata of the project in the working folder, with the backend that pip calls."""
    seen = []
    run_commands = setuptools.Distribution.run_commands
    setuptools.Distribution.run_commands = lambda self: (seen.append(self), run_commands(self))
    os.mkdir("out")
    sys.argv = ["setup.py", "egg_info", "--egg-base", "out"]
    with build_meta.no_install_setup_requires():
        build_meta.__legacy__.run_setup()
    built = PathDistribution(Path("out", "demo.egg-info"))
    metadata = built.metadata
    for written in built.requires or []:
        need = Requirement(written)
        holds = [
            extra
            for extra in ["", *metadata.get_all("Provides-Extra", [])]
            if need.marker is None or need.marker.evaluate({"extra": extra})
        ]
        for extra in holds[:1]:
            yield key("run", need.name, str(need.specifier), extra)
    if metadata.get("Requires-Python"):
        yield key("tool", "python", metadata["Requires-Python"])
    for need in map(Requirement, seen[0].setup_requires or []):
        yield key("build", need.name, str(need.specifier))
    for module in seen[0].ext_modules or []:
        for source in [] if module.optional else module.sources:
            yield key("language", CCompiler.language_map[Path(source).suffix].replace("+", "x"))


def judge(folder, switch):
    """The needs that setuptools finds in a copy of the project; None if it refuses the project."""
    copy = folder.with_name("copy")
    shutil.copytree(folder, copy)
    if os.fork() == 0:
        try:
            os.chdir(copy)
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            os.environ.update({SWITCH: "1"} if switch else {})
            Path("needs.json").write_text(json.dumps(list(real_needs())))
        finally:
            os._exit(0)
    os.wait()
    answer = copy / "needs.json"
    needs = set(map(tuple, json.loads(answer.read_text()))) if answer.exists() else None
    shutil.rmtree(copy)
    return needs


def readings(program, folders):
    """For each folder: the certain needs, the possible ones, and whether those are all."""
    output = subprocess.check_output([program, platform.python_version(), *folders], text=True)
    found = []
    for word, *fields in (line.split("\t") for line in output.splitlines()):
        if word == "project":
            found.append((set(), set(), fields[1] == "complete"))
        elif word == "need" and fields[0] != "elsewhere":
            found[-1][fields[0] != "certain"].add(key(*fields[1:5]))
    return found


def main(program, count="25", first="0"):
    # The projects have no network to go to, and the reader takes them on x86_64 Linux.
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        return 77
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        os.environ[name] = os.environ[name.upper()] = "http://127.0.0.1:9"
    os.environ.update(GIT_ALLOW_PROTOCOL="file", PIP_NO_INDEX="1", no_proxy="", NO_PROXY="")
    os.environ.pop(SWITCH, None)
    faults = []
    judged = total = sure = found = 0
    with tempfile.TemporaryDirectory(prefix="spacklint-setuptools-") as scratch:
        projects = {
            Path(scratch, str(seed)): Project(seed)
            for seed in range(int(first), int(first) + int(count))
        }
        for folder, project in projects.items():
            project.write(folder)
        for folder, (certain, possible, is_complete) in zip(projects, readings(program, projects)):
            real = judge(folder, switch=False)
            if real is None:
                continue
            script = projects[folder].files.get("setup.py", "")
            switched = judge(folder, switch=True) if SWITCH in script else None
            # The judge is setuptools, and its Python is past the floor that scripts test for.
            given = {key("build", "setuptools"), key("tool", "python", ">=3.6")}
            for each in (real, real if switched is None else switched):
                # An extra may repeat a requirement of the project's own.
                wrong = {n for n in certain - each - given if (*n[:3], "") not in each}
                faults += [f"seed {folder.name}: certain of {need}" for need in wrong]
                lacking = each - certain - possible if is_complete else []
                faults += [f"seed {folder.name}: complete without {need}" for need in lacking]
            judged += 1
            total += len(real)
            sure += len(real & certain)
            found += len(real & (certain | possible))
    print(*sorted(set(faults)), sep="\n")
    print(
        f"setuptools {setuptools.__version__} built {judged} of {count} projects, "
        f"with {total} needs: {found} found, {sure} of them as certain; {len(set(faults))} faults"
    )
    return int(bool(faults) or judged < 0.9 * int(count) or found < LEAST_FOUND * total)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
