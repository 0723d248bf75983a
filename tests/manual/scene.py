"""The home folder in which the commands of one page run."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
sys.path[:0] = [str(HERE.parent / "cases"), str(HERE.parent / "trial")]

import serve_site  # noqa: E402
from runner.case import CASES, Case, Failure, expand, write_repository  # noqa: E402

# Without --allow-private, spacklint would ask the machine's name server about the made-up hosts.
WRAPPER = """\
#!/bin/sh
case $1 in
  urls | checksum | source | outdated | bump) exec {0} "$@" --allow-private ;;
esac
exec {0} "$@"
"""
GIT_CONFIG = "[user]\nname = t\nemail = t@t.test\n[init]\ndefaultBranch = main\n"
# What differs from run to run, and what the pages show in its place.
VARYING = [
    (re.compile(r"^\d+/\d+ \w+, .*(left|so far)\n", re.M), ""),
    (re.compile(r"127\.0\.0\.1:\d+"), "127.0.0.1:8000"),
    (re.compile(r"(?<=/trial/runs/)[^/\s]+"), "RUN"),
    (re.compile(r"(?:(?<=Spack )|(?<=Spack's version: ))1\.\d+\.\d+[\w.]*( \(\w+\))?"), "1.2.0"),
]


def sections_of(path):
    """The text of each file in a .repo file, which has the format of a case."""
    return {name: text.rstrip("\n") + "\n" for name, text in Case(path).sections}


class Scene:
    """Has a site's checkout in ~/site, where commands run, and recipes in ~/spack-packages."""

    def __init__(self, home, program, upstream):
        self.home = home
        self.folder = home / "site"
        self.upstream = upstream
        self.write(home / "bin/spacklint", WRAPPER.format(shlex.quote(str(program))))
        (home / "bin/spacklint").chmod(0o755)
        self.write(home / ".gitconfig", GIT_CONFIG)
        self.environment = {
            "PATH": f"{home}/bin:{os.environ['PATH']}",
            "HOME": str(home),
            "LC_ALL": "C",
            "GIT_CONFIG_NOSYSTEM": "1",
            # A Spack on PATH and its repositories must not be found.
            "SPACK_ROOT": str(home / "no-spack"),
            "http_proxy": upstream.url,
            "https_proxy": upstream.url,
            "no_proxy": "127.0.0.1",
            "SSL_CERT_FILE": str(upstream.certificate),
        }

    def write(self, path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def set_up(self, page):
        if page.stem == "README":
            shutil.copytree(PROJECT / "examples", self.folder / "examples")
            return
        own = HERE / "scenes" / f"{page.stem}.repo"
        files = sections_of(own) if own.exists() else {}
        script = self.upstream.fill_in_digests(files.pop("setup.sh", ""))
        if page.stem == "try-a-build":
            # A real Spack can build these recipes, and cannot load the stand-in of the cases.
            self.set_up_toys()
        else:
            files = sections_of(HERE / "site.repo") | files
            builtin = Case(CASES / "builtin.repo").files("current")
            write_repository(builtin, self.home / "spack-packages/repos")
        index = "repo_index:\n  paths: [repos/spack_repo/builtin]\n"
        self.write(self.home / "spack-packages/spack-repo-index.yaml", index)
        for name, text in files.items():
            self.write(self.folder / name, expand(self.upstream.fill_in_digests(text)))
        commit = "git init -q; git add -A; git commit -qm start"
        origin = "git update-ref refs/remotes/origin/main HEAD"
        status, output = self.run(f"set -e; {commit}; {origin}\n{script}")
        if status != 0:
            raise Failure(f"the scene could not be set up:\n{output}")

    def set_up_toys(self):
        url, digest = serve_site.serve(self.home / "served")
        serve_site.write_recipes(self.folder, url, digest, classic=False)
        repositories = self.home / "spack-packages/repos/spack_repo"
        repositories.mkdir(parents=True)
        (self.folder / "spack_repo/builtin").rename(repositories / "builtin")

    def use_real_spack(self):
        """Returns whether SPACK_ROOT names a Spack that can read the toys, which have API 2."""
        root = os.environ.get("SPACK_ROOT")
        if not root or Path(root, "var/spack/repos/builtin/packages").is_dir():
            return False
        for name in ("SPACK_ROOT", "SPACK_PYTHON", "PYTHONPATH"):
            if name in os.environ:
                self.environment[name] = os.environ[name]
        if not (self.home / "scope").exists():
            serve_site.write_scope(self.home / "scope")
        return True

    def run(self, command):
        """The exit status of a shell's command, and all that a terminal would show."""
        done = subprocess.run(
            ["sh", "-c", command],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        output = done.stdout.replace(str(self.home), "~")
        for pattern, replacement in VARYING:
            output = pattern.sub(replacement, output)
        return done.returncode, output

    def edit(self, name, diff):
        """Applies the lines of a page's diff, which has no header, to a file."""
        path = self.folder / name
        old, new = (
            "".join(line[1:] + "\n" for line in diff.splitlines() if not line.startswith(sign))
            for sign in "+-"
        )
        text = path.read_text(encoding="utf-8")
        if text.count(old) != 1:
            raise Failure(f"{name} does not have these lines exactly once:\n{old}")
        self.write(path, text.replace(old, new))
