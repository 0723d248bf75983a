"""What the accuracy scripts share: a scratch checkout of spack-packages, and spacklint in it."""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
REFERENCE_COMMIT = "1e8cf059e35d55c4fe1142fed41785bedf6c7246"
BUILTIN = "repos/spack_repo/builtin"


def parser_for(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("clone", type=Path, help="of spack-packages, with history; it is only read")
    parser.add_argument("--spacklint", type=Path, default=PROJECT / "build/spacklint")
    return parser


class Checkout:
    def __init__(self, options, scratch):
        self.program = options.spacklint.resolve()
        self.cache = scratch / "cache"
        self.root = scratch / "checkout"
        clone = ["git", "clone", "--quiet", "--shared", "--no-checkout", options.clone, self.root]
        subprocess.run(clone, check=True)

    def git(self, *arguments):
        return subprocess.check_output(["git", *arguments], cwd=self.root, text=True)

    def switch_to(self, commit):
        self.git("checkout", "--quiet", "--force", "--detach", commit)

    def run(self, *arguments):
        command = [self.program, *arguments, "--cache-dir", self.cache]
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr)
        return done

    def findings(self, *arguments):
        return json.loads(
            self.run("check", "--isolated", "--output-format", "json", *arguments).stdout
        )


@contextlib.contextmanager
def scratch_checkout(options):
    with tempfile.TemporaryDirectory(prefix="spacklint-accuracy-") as scratch:
        yield Checkout(options, Path(scratch))
