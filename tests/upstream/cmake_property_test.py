#!/usr/bin/env python3
"""Compares the needs that `source` calls certain with those that real CMake has.

Usage: cmake_property_test.py PROGRAM [COUNT [FIRST_SEED]]

CMake configures each generated project with a trace, on a machine that has made-up packages. A
package is a need if a `find_package` with REQUIRED takes it from there, or else if CMake fails
without it. A project may ask about its machine, so there are two that answer in opposite ways, and
only what both need counts. No compiler is run: `enable_language` does nothing, and the trace shows
its calls.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cmake_projects import PACKAGES, Project

PROGRAM = Path(sys.argv[1]).resolve()
COUNT = int(sys.argv[2]) if len(sys.argv) > 2 else 15
FIRST_SEED = int(sys.argv[3]) if len(sys.argv) > 3 else 0
LEAST_SHARE = 0.9
SKIPPED = 77
STUBS = """\
function(enable_language)
endfunction()
if(DEFINED ENV{DEMO_SITE})
  set(CMAKE_SYSTEM_PROCESSOR ppc64le)
endif()
"""
VERSION_FILE = "set(PACKAGE_VERSION 2.0)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n"

CLOSED_PORT = "http://127.0.0.1:9"
ENVIRONMENT = {"PATH": os.environ["PATH"], "GIT_ALLOW_PROTOCOL": "file"}
ENVIRONMENT.update(http_proxy=CLOSED_PORT, https_proxy=CLOSED_PORT)


def write(root, files):
    shutil.rmtree(root, ignore_errors=True)
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def recipe(name, base="Package", body=""):
    return (
        "from spack_repo.builtin.build_systems.cmake import CMakePackage\n"
        "from spack_repo.builtin.build_systems.generic import Package\n"
        f"from spack.package import *\nclass {name.title()}({base}):\n"
        f'    url = "https://demo.test/{name}-1.0.tar"\n'
        f'    version("1.0", sha256="{"0" * 64}")\n{body}'
    )


class Machine:
    def __init__(self, root):
        self.root = root
        self.repository = root / "spack_repo/builtin"
        files = {f"packages/{name.lower()}/package.py": recipe(name.lower()) for name in PACKAGES}
        files["repo.yaml"] = "repo: {namespace: builtin, api: v2.2}"
        files["packages/demo/package.py"] = ""
        write(self.repository, files)
        self.paths = []
        for name in [*PACKAGES, "Threadless"]:
            target = f"{name}::all"
            config = f"if(NOT TARGET {target})\nadd_library({target} INTERFACE IMPORTED)\nendif()\n"
            files = {f"include/{name}.h": "", f"{name}Config.cmake": config}
            write(root / "prefix" / name, {**files, f"{name}ConfigVersion.cmake": VERSION_FILE})
        (root / "stubs.cmake").write_text(STUBS)
        for home in ("home0", "home1/sdk"):
            (root / home).mkdir(parents=True, exist_ok=True)
        self.side = 0

    def run(self, *command):
        environment = {**ENVIRONMENT, "HOME": str(self.root / f"home{self.side}")}
        if self.side == 1:
            environment["DEMO_SITE"] = "lab"
        environment["CMAKE_PREFIX_PATH"] = ":".join(self.paths)
        return subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, text=True
        )

    def configure(self, project, installed, *options):
        """Whether CMake takes the project, and the inner ones of a superbuild."""
        self.paths = [str(self.root / "prefix" / name) for name in sorted(installed)]
        shutil.rmtree(self.root / "build", ignore_errors=True)
        given = [f"-D{name}{kind}={value}" for name, kind, value in project.options]
        given += ["-DCMAKE_BUILD_TYPE:STRING=Release"]
        given += [f"-DCMAKE_PROJECT_demo_INCLUDE={self.root}/stubs.cmake"]
        if self.run("cmake", "-Stree", "-Bbuild", "-Wno-dev", *given, *options).returncode != 0:
            return False
        is_superbuild = "ExternalProject_Add" in project.files["CMakeLists.txt"]
        return not is_superbuild or self.run("cmake", "--build", "build").returncode == 0

    def real_needs(self, project, claimed, side):
        """None if CMake refuses the project."""
        self.side = side
        installed = project.installed | project.optional[side]
        trace = ["--trace-expand", "--trace-format=json-v1", "--trace-redirect=trace"]
        trace += {f"--trace-source={Path(name).name}" for name in project.files}
        if not self.configure(project, installed, *trace):
            return None
        needs, asked = set(), set()
        for line in (self.root / "trace").read_text().splitlines():
            call = json.loads(line)
            words = ";".join(call.get("args", [])).split(";")
            if call.get("cmd") == "enable_language" and "OPTIONAL" not in words:
                needs.add(words[0])
            elif call.get("cmd") == "find_package" and words[0] in project.installed:
                asked.add(words[0])
                if "REQUIRED" in words and words[0] not in project.guarded:
                    needs.add(words[0])
        inner = {name for name in project.guarded if f"{name}-core/CMakeLists.txt" in project.files}
        needs = {name.lower() for name in needs}
        for name in project.installed:
            is_doubtful = name.lower() in claimed - needs or name in project.guarded & (
                asked | inner
            )
            if is_doubtful and not self.configure(project, installed - {name}):
                needs.add(name.lower())
        return needs - {"threadless"}

    def claimed_needs(self, project):
        self.side = 0
        given = [f"-D{name}{kind}={value}" for name, kind, value in project.options]
        body = f"    def cmake_args(self):\n        return {given!r}\n"
        path = self.repository / "packages/demo/package.py"
        path.write_text(recipe("demo", "CMakePackage", body))
        command = ["source", path, "--source-dir=tree", "--package-version=1.0", "--mirror-only"]
        command += ["--select=missing-dependency,missing-language", "--output-format=json"]
        done = self.run(PROGRAM, *command)
        assert done.returncode in (0, 1), done.stderr
        # A finding for another configuration than the default has its variant after the version.
        pattern = re.compile(r"demo@1\.0 (?:needs|is built) .* does not depend on (\w+)")
        matches = [pattern.match(finding["message"]) for finding in json.loads(done.stdout)]
        return {match[1] for match in matches if match}


def main():
    version = shutil.which("cmake") and subprocess.check_output(["cmake", "--version"], text=True)
    numbers = tuple(map(int, re.findall(r"\d+", version or "")[:2]))
    # The projects use `block`, and some have a minimum that CMake 4 refuses.
    if not (3, 25) <= numbers < (4, 0) or not shutil.which("make"):
        return SKIPPED
    judged = refused = found = real = on_one = wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        machine = Machine(Path(folder).resolve())
        while judged < COUNT and refused <= COUNT:
            seed = FIRST_SEED + judged + refused
            project = Project(seed)
            write(machine.root / "tree", project.files)
            claimed = machine.claimed_needs(project)
            sides = [machine.real_needs(project, claimed, side) for side in (0, 1)]
            if None in sides:
                refused += 1
                continue
            needs = sides[0] & sides[1]
            on_one += len(sides[0])
            judged += 1
            found, real = found + len(claimed & needs), real + len(needs)
            wrong += len(claimed - needs)
            if claimed != needs:
                print(seed, "wrong:", sorted(claimed - needs), "missed:", sorted(needs - claimed))
    print(f"{judged} projects ({refused} refused by CMake): {wrong} wrong, {found} of {real} found")
    print(f"The first machine alone has {on_one} needs.")
    return 0 if judged == COUNT and wrong == 0 and found >= LEAST_SHARE * real else 1


if __name__ == "__main__":
    sys.exit(main())
