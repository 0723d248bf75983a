#!/usr/bin/env python3
"""Drives `source` on versions from git, which a server of its own on loopback offers."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "no_proxy": "127.0.0.1",
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "t" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "t@t.test" for who in ("AUTHOR", "COMMITTER")},
}


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, body=b"", **headers):
        self.server.requests.append(f"{self.command} {self.path.split('?')[0]}")
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def upload_pack(self, *options, request=b""):
        return subprocess.run(
            ["git", "upload-pack", "--stateless-rpc", *options, self.server.repository],
            input=request,
            env={**ENVIRONMENT, "GIT_PROTOCOL": self.headers.get("Git-Protocol", "")},
            capture_output=True,
        ).stdout

    def do_GET(self):
        if self.path.startswith("/old/"):
            self.answer(301, Location=self.path.replace("/old/", "/demo.git/"))
        else:
            self.answer(200, self.upload_pack("--advertise-refs"))

    def do_POST(self):
        request = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(200, self.server.spoil(self.upload_pack(request=self.server.twist(request))))

    def log_message(self, *arguments):
        pass


class Git(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.server = self.enterContext(HTTPServer(("127.0.0.1", 0), Handler))
        self.server.repository, self.server.requests = self.root / "remote", []
        self.server.spoil = self.server.twist = lambda data: data
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        self.addCleanup(self.server.shutdown)
        self.url = f"http://127.0.0.1:{self.server.server_port}/demo.git"
        for folder in ("spack_repo/site/packages/demo", "remote/src", "tmp"):
            (self.root / folder).mkdir(parents=True)
        (self.root / "spack_repo/site/repo.yaml").write_text("repo: {namespace: site, api: v2.0}")
        self.git("init", "-q", "-b", "main")
        (self.root / "remote/meson.build").write_text("project('demo')\nsubdir('src')\n")
        (self.root / "remote/src/meson.build").symlink_to("languages/meson.build")
        (self.root / "remote/src/languages").mkdir()
        self.old = self.commit("fortran")
        self.git("tag", "-a", "-m", "one", "v1")
        self.new = self.commit("cpp")

    def git(self, *arguments, text=""):
        return subprocess.check_output(
            ["git", *arguments], cwd=self.root / "remote", env=ENVIRONMENT, input=text, text=True
        ).strip()

    def commit(self, language):
        (self.root / "remote/src/languages/meson.build").write_text(f"add_languages('{language}')")
        self.git("add", "-A")
        self.git("commit", "-qm", language)
        return self.git("rev-parse", "HEAD")

    def assert_finds(self, pattern, pin, options=("--allow-private",), url=None):
        (self.root / "spack_repo/site/packages/demo/package.py").write_text(
            "from spack_repo.builtin.build_systems.meson import MesonPackage\n"
            "from spack.package import *\n"
            f'class Demo(MesonPackage):\n    git = "{url or self.url}"\n    version("1", {pin})\n'
        )
        command = [PROGRAM, "source", *options, "--retries=0", "--output-format=json"]
        command += ["--cache-dir", self.root / "cache"]
        environment = {**ENVIRONMENT, "TMPDIR": self.root / "tmp"}
        done = subprocess.run(command, cwd=self.root, env=environment, capture_output=True)
        found = [f"{f['rule']}: {f['message']}" for f in json.loads(done.stdout or "[]")]
        self.assertRegex("\n".join(found) + done.stderr.decode(), pattern)
        self.assertEqual(list((self.root / "tmp").iterdir()), [])

    def test_a_commit_is_fetched_once(self):
        for _ in range(2):
            self.assert_finds("built with Fortran", f'commit="{self.old}"')
        expected = ["GET /demo.git/info/refs", "POST /demo.git/git-upload-pack"]
        self.assertEqual(self.server.requests, expected)

    def test_a_tag_is_followed_when_it_moves(self):
        self.assert_finds("built with Fortran", 'tag="v1"')
        self.git("tag", "-f", "v1")
        self.assert_finds(r"built with C\+\+", 'tag="v1"')
        self.assert_finds("names another commit", f'tag="v1", commit="{self.old[:9]}"')
        self.assert_finds("unverified-source: .*has no tag v2", 'tag="v2"')

    def test_a_remote_that_has_moved_is_followed(self):
        url = self.url.replace("demo.git", "old")
        self.assert_finds("built with Fortran", f'commit="{self.old}"', url=url)
        self.assertEqual(self.server.requests[-1], "POST /demo.git/git-upload-pack")

    def test_nothing_is_asked_that_the_guards_or_the_options_forbid(self):
        pin = f'commit="{self.old}"'
        self.assert_finds("--allow-private|private address", pin, options=())
        only_mirror = ("--allow-private", "--mirror-only", "--mirror", self.root / "tmp")
        self.assert_finds("not-checked: .*no git remote is asked", pin, options=only_mirror)
        self.assert_finds("not-checked: .*no tag or whole commit", 'branch="main"')
        self.assert_finds("not-checked: .*https remote", pin, url=f"file://{self.root}/remote")
        self.assertEqual(self.server.requests, [])

    def test_a_wrong_answer_is_never_read(self):
        pin = f'commit="{self.old}"'
        self.assert_finds("unverified-source: .*not our ref", f'commit="{"1" * 40}"')
        self.assert_finds("larger than --max-size", pin, ("--allow-private", "--max-size=100"))
        for spoil, pattern in (
            (lambda data: data[:-30], "unverified-source: .*broke off"),
            (lambda data: b"<html>", "unverified-source: .*not in version 2"),
            (lambda data: data[:-60] + bytes(8) + data[-52:], "unread-source: .*git refuses"),
        ):
            self.server.spoil = spoil
            self.assert_finds(pattern, pin)
        self.server.spoil = lambda data: data
        self.server.twist = lambda data: data.replace(self.old.encode(), self.new.encode())
        self.assert_finds("unread-source: .*other objects", pin)

    def test_a_tree_past_the_limits_is_refused(self):
        tree = self.git("rev-parse", "HEAD^{tree}")
        for _ in range(102):
            tree = self.git("mktree", text=f"040000 tree {tree}\ta\n")
        commit = self.git("commit-tree", "-m", "deep", tree)
        self.assert_finds("unread-source: .*more than 100 deep", f'commit="{commit}"')


if __name__ == "__main__":
    unittest.main()
