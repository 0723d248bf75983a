#!/usr/bin/env python3
"""Drives `spacklint diff` on small changes to a repository in git."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
ONE, TWO, THREE = (digit * 64 for digit in "123")
DEMO = f"""\
from spack.package import *


class Demo(Package):
    url = "https://demo.test/demo-1.0.tar.gz"

    version("1.1", sha256="{TWO}")
    version("1.0", sha256="{ONE}")

    variant("zip", default=True, description="Compress")

    depends_on("lib+a+b", when="@1.1: +zip")
    patch("fix.patch", when="@1.0")

    def install(self, spec, prefix):
        mkdirp(join_path(prefix, "bin"))
"""
LIB = f"""\
from spack.package import *


class Lib(Package):
    url = "https://demo.test/lib-1.0.tar.gz"
    version("1.0", sha256="{ONE}")
    variant("a", default=True, description="A")
    variant("b", default=True, description="B")
"""


class Diff(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("repo.yaml", "repo: {namespace: builtin}")
        self.write("packages/demo/package.py", DEMO)
        self.write("packages/demo/fix.patch", "one")
        self.write("packages/lib/package.py", LIB)
        self.run_command("git", "init", "-q")
        self.run_command("git", "add", "-A")
        self.run_command("git", "-c", "user.name=t", "-c", "user.email=t@t.test", "commit", "-qm.")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def run_command(self, *command):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.root / "home")}
        done = subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def changes(self, *edits, arguments=("--since=HEAD",)):
        """Each change's kind, versions and weight, after pairs of texts were replaced in demo."""
        text = DEMO
        for old, new in edits:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.write("packages/demo/package.py", text)
        output = self.run_command(PROGRAM, "diff", "--no-cache", "--output-format=json", *arguments)
        return [
            (each["kind"], each["versions"], each["needs_a_look"]) for each in json.loads(output)
        ]

    def test_style_changes_nothing(self):
        line = 'depends_on("lib+a+b", when="@1.1: +zip")'
        block = 'with when("+zip"):\n        depends_on("lib +b +a", when="@1.1:")  # Why.'
        call = "mkdirp(\n            join_path(prefix, 'bin'),\n        )"
        self.assertEqual(
            self.changes((line, block), ('mkdirp(join_path(prefix, "bin"))', call)), []
        )

    def test_a_bound_on_the_wrong_side_reaches_the_old_releases(self):
        bump = ('    version("1.1"', f'    version("2.0", sha256="{THREE}")\n    version("1.1"')
        for condition, versions in (("@2:", ["2.0"]), ("@:2", ["2.0", "1.1", "1.0"])):
            line = ("    patch(", f'    depends_on("lib@1:", when="{condition}")\n    patch(')
            changes = self.changes(bump, line)
            self.assertIn(("dependency", versions, len(versions) > 1), changes)
            self.assertIn(("default-version", ["2.0"], True), changes)
            self.assertEqual(len(changes), 3)

    def test_what_users_already_have_needs_a_look(self):
        self.assertEqual(self.changes((ONE, THREE)), [("source", ["1.0"], True)])
        default = ("default=True", "default=False")
        self.assertEqual(self.changes(default), [("default-value", ["1.1", "1.0"], True)])
        removal = (f'version("1.0", sha256="{ONE}")', "")
        self.assertEqual(self.changes(removal), [("version-removed", ["1.0"], True)])
        self.assertIn(("source", ["1.1", "1.0"], True), self.changes(("demo.test", "other.test")))
        self.write("packages/demo/fix.patch", "two")
        self.assertEqual(self.changes(), [("patch", ["1.0"], True)])

    def test_code_and_a_recipe_that_cannot_be_read_are_never_called_the_same(self):
        self.assertEqual(self.changes(('"bin"', '"lib"')), [("code", [], False)])
        self.assertIn(("not-compared", [], True), self.changes(("def install", "def (")))

    def test_a_dependent_that_loses_a_version_is_named(self):
        self.write("packages/lib/package.py", LIB + '    conflicts("+a", when="+b")\n')
        self.write("packages/demo/package.py", DEMO.replace("@1.1: +zip", "@1.1:"))
        output = self.run_command(PROGRAM, "diff", "--since=HEAD", "--output-format=markdown")
        self.assertRegex(output, r"(?s)^\*\*Worth a second look.*breaks a solve: .*demo")

    def test_two_recipes_are_compared(self):
        self.write("site/repo.yaml", "repo: {namespace: site}")
        self.write(
            "site/packages/lib/package.py", LIB.replace('"a", default=True', '"a", default=False')
        )
        arguments = ["packages/lib", "site/packages/lib"]
        self.assertEqual(self.changes(arguments=arguments), [("default-value", ["1.0"], True)])


if __name__ == "__main__":
    unittest.main()
