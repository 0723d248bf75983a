"""Runs the spacklint under test, in a scratch folder."""

import functools
import json
import os
import subprocess
import tempfile
from pathlib import Path

from .case import CASES, Case, Failure, write_repository


class Program:
    def __init__(self, binary, scratch):
        self.binary = binary
        self.scratch = scratch
        self.runs = 0
        self.is_quick = False
        # The one certificate that spacklint trusts, once a server has written it.
        self.certificate = scratch / "certificate.pem"
        self.builtin = self.write(Case(CASES / "builtin.repo").files("current"))

    @functools.cached_property
    def old_builtin(self):
        """The stand-in as Spack 0.x had it: of API 1, and with compilers as configuration."""
        files = Case(CASES / "builtin.repo").files("classic")
        del files["packages/compiler-wrapper/package.py"]
        return self.write(files | {"repo.yaml": "repo:\n  namespace: builtin\n"})

    @functools.cached_property
    def topics(self):
        """The topic of each rule."""
        listing = self.run(["rule"], self.scratch).stdout
        return dict(line.split()[:2] for line in listing.splitlines())

    def write(self, files):
        """Writes a repository into a folder of its own, and returns its root."""
        return write_repository(files, Path(tempfile.mkdtemp(dir=self.scratch)))

    def run(self, arguments, folder, statuses=(0, 1)):
        """The finished process. An exit status other than `statuses` is a failure."""
        self.runs += 1
        environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        environment = {k: v for k, v in environment.items() if not k.startswith("SPACK_")}
        # Neither the user's Spack nor its clone of the builtin repository may be found.
        environment["SPACK_ROOT"] = environment["HOME"] = str(self.scratch / "home")
        environment["XDG_CACHE_HOME"] = str(self.scratch / "cache")
        environment["SSL_CERT_FILE"] = str(self.certificate)
        done = subprocess.run(
            [self.binary, *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="backslashreplace",
        )
        if done.returncode not in statuses:
            raise Failure(f"spacklint {arguments[0]} exited with {done.returncode}:\n{done.stderr}")
        return done

    def run_case(self, case, arguments, root, statuses=(0, 1)):
        """Runs a command in `root`, with the case's options and the stand-in for builtin."""
        is_current = case.has_current_builtin or b"api: v2" in (root / "repo.yaml").read_bytes()
        stand_in = self.builtin if is_current else self.old_builtin
        builtin = ["--repo", stand_in] if case.has_builtin else []
        done = self.run([*arguments, "--no-cache", *case.options, *builtin], root, statuses)
        done.stdout, done.stderr = (
            text.replace(os.path.relpath(stand_in, root), "<builtin>").replace(
                str(root.parent), ".."
            )
            for text in (done.stdout, done.stderr)
        )
        return done

    def findings(self, case, arguments, root, statuses=(0, 1)):
        """The finished process, and its findings as JSON."""
        report = self.scratch / "report.json"
        done = self.run_case(case, [*arguments, "--report", f"json={report}"], root, statuses)
        return done, json.loads(report.read_text(encoding="utf-8"))
