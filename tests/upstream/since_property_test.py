#!/usr/bin/env python3
"""Shows on seeded random changes that `source --since` gives the difference of two full runs.

Usage: since_property_test.py PROGRAM [SEEDS]

A state of the repository takes one alternative of each choice below. The test starts from the
first alternatives, and from random ones, and then changes every choice in turn.
"""

import hashlib
import io
import json
import os
import random
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

PROGRAM = Path(sys.argv[1]).resolve()
SEEDS = int(sys.argv[2]) if len(sys.argv) > 2 else 1

CMAKE = """\
project(demo C)
option(WITH_GUI "" OFF)
find_package(Shore 2 REQUIRED)
find_package(Sand REQUIRED)
find_package(Late REQUIRED)
if(WITH_GUI)
  find_package(Gui REQUIRED)
endif()
"""
SOURCES = {
    "CMakeLists.txt": CMAKE,
    "sub/CMakeLists.txt": "project(demo C)\nfind_package(Gui REQUIRED)\n",
    "meson.build": "project('demo', license: 'MIT')\n",
    "a.c": "one\ntwo\nthree\n",
}
TREES = {"2.0": SOURCES, "1.0": {**SOURCES, "a.c": "one\ntwo\nthree\nold\n"}}


def patch(old, new):
    return f"--- a/a.c\n+++ b/a.c\n@@ -1,3 +1,3 @@\n one\n-{old}\n+{new}\n three\n"


def method(name, line):
    return f"def {name}(self):\n    {line}"


FIRST, LATER = 'patch("first.patch")', 'patch("later.patch")'
GUI = 'variant("gui", default={}, description="A window")'
GONE = 'filter_file("a", "b", "gone.c")'
OPTION = 'return [self.define_from_variant("{}", "gui")]'

# The first alternatives give no finding, and each other one gives some in some state.
CHOICES = {
    "shore": [
        'depends_on("shore@2:")',
        'depends_on("shore@2:", type="test")',
        'depends_on("shore@2:", when="@2:")',
        'depends_on("shore@1.5:")',
    ],
    "variant": [GUI.format(False), GUI.format(True)],
    "gui": ['depends_on("gui", when="+gui")\nconflicts("+gui")', 'conflicts("+gui @2")'],
    "option": [method("cmake_args", OPTION.format(name)) for name in ("WITH_GUI", "WITH_GUIS")],
    "folder": ["", 'root_cmakelists_dir = "sub"'],
    "patches": [
        f"{FIRST}\n{LATER}",
        f"{LATER}\n{FIRST}",
        f'patch("first.patch", level=0)\n{LATER}',
        f'patch("first.patch", when="@2")\n{LATER}',
    ],
    "first.patch": [patch("two", "second"), patch("too", "second")],
    "filter": ["", method("patch", 'filter_file("old", "new", "a.c")')],
    "comment": [method("patch", GONE + end) for end in ("  # spacklint: ignore[idle-filter]", "")],
    "license": ['license("MIT")', 'license("Apache-2.0")'],
    "base": ["pass", 'root_cmakelists_dir = "sub"'],
    "shore's versions": [["2.0", "1.0"], ["2.0", "1.7", "1.0"]],
    "below shore": ['depends_on("sand")', 'depends_on("sand", type="build")'],
    "a new package": [False, True],
    "gui's other names": ["", 'libraries = ["liblate"]'],
}
DEMO_LINES = ("shore", "variant", "gui", "folder", "patches", "option", "filter")


def archive_of(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for name, text in members.items():
            entry = tarfile.TarInfo(f"demo/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return stream.getvalue()


ARCHIVES = {version: archive_of(tree) for version, tree in TREES.items()}


def recipe(name, lines, versions=(), base="Package", head=""):
    lines = [f'url = "https://demo.test/{name}-1.0.tar"', *lines]
    for version in versions:
        digest = hashlib.sha256(ARCHIVES.get(version, b"")).hexdigest()
        lines.append(f'version("{version}", sha256="{digest}")')
    body = "".join(f"    {line}\n" for line in "\n".join(lines).splitlines())
    return f"from spack.package import *\n{head}\nclass {name.title()}({base}):\n{body}"


def files_of(state):
    chosen = {name: CHOICES[name][number] for name, number in state.items()}
    lines = [chosen[name] for name in DEMO_LINES]
    head = "from spack.pkg.builtin.common import Common\n"
    return {
        "demo/package.py": recipe("demo", lines, TREES, "Common", head),
        "demo/first.patch": chosen["first.patch"],
        "demo/later.patch": patch("second", "2nd"),
        "common/package.py": recipe("common", [chosen["base"]], base="CMakePackage"),
        "other/package.py": recipe(
            "other", [chosen["license"], chosen["comment"]], TREES, "MesonPackage"
        ),
        "shore/package.py": recipe("shore", [chosen["below shore"]], chosen["shore's versions"]),
        "sand/package.py": recipe("sand", [], ["1.0"]),
        "gui/package.py": recipe("gui", [chosen["gui's other names"]], ["1.0"]),
        "late/package.py": recipe("late", [], ["1.0"]) if chosen["a new package"] else None,
    }


class Checkout:
    def __init__(self, root):
        self.root = root
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(root / "home")}
        (root / "archives").mkdir()
        for version, archive in ARCHIVES.items():
            (root / "archives" / version).write_bytes(archive)
        (root / "site").mkdir()
        (root / "site/repo.yaml").write_text("repo: {namespace: builtin}")
        self.run("git", "init", "-q")

    def run(self, *command):
        done = subprocess.run(
            command, cwd=self.root / "site", env=self.environment, capture_output=True, text=True
        )
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    def write(self, state):
        for name, text in files_of(state).items():
            path = self.root / "site/packages" / name
            if text is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text)
            elif path.exists():
                path.unlink()
                path.parent.rmdir()

    def commit(self):
        self.run("git", "add", "-A")
        self.run("git", "-c", "user.name=t", "-c", "user.email=t@demo.test", "commit", "-qm", "t")

    def faults(self, *options):
        """Each finding's fingerprint, with each version that has it."""
        command = ["source", "packages/demo", "packages/other", "--ignore=not-checked"]
        command += ["--archives=../archives", "--mirror-only", "--output-format=json"]
        found = set()
        for finding in json.loads(self.run(PROGRAM, *command, *options)):
            details = finding.get("details", {})
            lists = [details.get(key, "") for key in ("versions", "fails", "already_applied")]
            versions = re.findall(r"\d\.0", " ".join(lists))
            versions = versions or re.findall(r"(?:demo|other)@(\d\.0)", finding["message"])
            assert versions, finding
            found |= {(finding["rule"], finding["fingerprint"], each) for each in versions}
        return found


def changes_from(checkout, start, randomness):
    """Yields each change of one choice, what `--since` reports, and what it should."""
    checkout.write(start)
    checkout.commit()
    before = checkout.faults("--all-versions")
    for name, alternatives in CHOICES.items():
        others = [number for number in range(len(alternatives)) if number != start[name]]
        for number in others if randomness is None else [randomness.choice(others)]:
            checkout.write({**start, name: number})
            added = checkout.faults("--all-versions") - before
            yield (name, number), checkout.faults("--since=HEAD"), added


def main():
    failures, effective = [], set()
    with tempfile.TemporaryDirectory() as folder:
        checkout = Checkout(Path(folder).resolve())
        plain = dict.fromkeys(CHOICES, 0)
        starts = [(plain, None)]
        # The choices that do nothing alone matter in this state.
        starts.append(({**plain, "shore": 3, "gui": 1}, random.Random(0)))
        for randomness in map(random.Random, range(SEEDS)):
            start = {name: randomness.randrange(len(each)) for name, each in CHOICES.items()}
            starts.append((start, randomness))
        for start, picker in starts:
            for change, reported, added in changes_from(checkout, start, picker):
                if added:
                    effective.add(change[0])
                if reported != added:
                    failures.append(f"{change} from {start}: {reported} instead of {added}")
    failures += [f"no change of '{name}' adds a finding" for name in CHOICES.keys() - effective]
    print("\n".join(failures))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
