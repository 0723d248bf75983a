"""A small repository in git, for tests of the commands that judge a change."""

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


class Checkout(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("repo.yaml", "repo: {namespace: builtin}")
        self.write("packages/demo/package.py", DEMO)
        self.write("packages/demo/fix.patch", "one")
        self.write("packages/lib/package.py", LIB)
        self.run_command("git", "init", "-q")
        self.commit()

    def commit(self, folder="."):
        git = ("git", "-C", folder, "-c", "user.name=t", "-c", "user.email=t@t.test")
        self.run_command(*git, "add", "-A")
        self.run_command(*git, "commit", "-qm.")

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

    def edit(self, *edits):
        """Writes demo with these pairs of texts replaced."""
        text = DEMO
        for old, new in edits:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.write("packages/demo/package.py", text)
