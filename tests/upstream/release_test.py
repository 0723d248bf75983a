#!/usr/bin/env python3
"""Drives `outdated` and `bump` against indexes and git remotes on loopback."""

import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
DIGEST = "1f0e" * 16


def archive_of(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, text in members.items():
            entry = tarfile.TarInfo(f"demo/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return stream.getvalue()


ARCHIVE = archive_of({"README": "Text."})
SHA256 = hashlib.sha256(ARCHIVE).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path.partition("?")[0])
        body = body.encode() if isinstance(body, str) else body
        self.send_response(200 if body is not None else 404)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *arguments):
        pass


class Releases(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        self.server.files, self.server.asked = {}, []
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        self.addCleanup(self.server.shutdown)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.site = self.root / "spack_repo/site"
        self.site.mkdir(parents=True)
        (self.site / "repo.yaml").write_text("repo: {namespace: site, api: v2.0}")

    def write(self, *lines, name="demo"):
        path = self.site / "packages" / name / "package.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        body = "".join(f"    {line}\n" for line in ('"""Text."""', *lines))
        path.write_text(f"from spack.package import *\n\n\nclass {name.title()}(Package):\n{body}")
        return path

    def write_python(self):
        url = "https://files.pythonhosted.org/packages/source/M/My.Demo/My.Demo-1.0.tar.gz"
        return self.write(f'url = "{url}"', f'version("1.0", sha256="{DIGEST}")')

    def run_command(self, *arguments, status):
        # These keep every run here from the hosts that the recipes name.
        guards = [
            "--skip-host=pythonhosted.org",
            "--skip-host=pypi.org",
            "--skip-host=r-project.org",
        ]
        command = [PROGRAM, *arguments, *guards, "--isolated", "--retries=0"]
        if "--diff" not in arguments:
            command.append("--output-format=json")
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.root)}
        done = subprocess.run(
            command, cwd=self.site, env=environment, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def newest(self, *arguments):
        findings = json.loads(self.run_command("outdated", *arguments, status=1))
        return [
            each["details"]["version"] for each in findings if each["rule"] == "outdated-version"
        ]

    def test_an_index_in_html_gives_no_yanked_file_and_no_prerelease(self):
        self.write_python()
        self.server.files["/simple/my-demo/"] = """
            <a href="/f/My.Demo-1.0.tar.gz">a</a>
            <a href="/f/my_demo-1.1.post1.tar.gz#sha256=00">b</a>
            <a data-requires-python=">=3" data-yanked href="/f/my_demo-1.2.tar.gz">c</a>
            <a href="/f/my_demo-1.3.tar.gz" data-yanked="">d</a>
            <a href="/f/my_demo-2.0b1.tar.gz">e</a>
            <a href="/f/my_demo-1.4-py3-none-any.whl">f</a>
            <a href="/f/my_demo-1.5.dev2.tar.gz">g</a>"""
        self.assertEqual(self.newest(f"--index-url={self.url}/simple"), ["1.1.post1"])
        self.assertEqual(self.newest(f"--index-url={self.url}/simple", "--prereleases"), ["2.0b1"])
        self.assertEqual(len(self.server.asked), 1, "the second run has the first one's answer")

    def serve_json(self, sha256):
        def entry(version, **more):
            name = f"my_demo-{version}.tar.gz"
            return {
                "filename": name,
                "url": f"../../f/{name}",
                "hashes": {"sha256": sha256},
                **more,
            }

        files = [entry("1.1", yanked=False), entry("1.2", yanked="Broken")]
        files.append(entry("1.0", hashes={"sha256": DIGEST}))
        page = {"meta": {"api-version": "1.1"}, "name": "my-demo", "files": files}
        self.server.files["/simple/my-demo/"] = json.dumps(page)
        self.server.files["/f/my_demo-1.1.tar.gz"] = ARCHIVE

    def test_a_renamed_archive_gets_its_own_url(self):
        recipe = self.write_python()
        self.serve_json(SHA256)
        self.run_command("bump", ".", f"--index-url={self.url}/simple/", status=0)
        self.assertIn(f'sha256="{SHA256}",\n', recipe.read_text())
        self.assertIn('/packages/source/M/My.Demo/my_demo-1.1.tar.gz",\n', recipe.read_text())

    def test_a_download_must_have_the_digest_of_its_index(self):
        recipe = self.write_python()
        before = recipe.read_text()
        self.serve_json(DIGEST)
        output = self.run_command("bump", ".", f"--index-url={self.url}/simple/", status=2)
        self.assertIn("the sha256 that the index gives", output)
        self.assertEqual(recipe.read_text(), before)

    def test_the_index_also_serves_the_release_before_and_knows_what_is_yanked(self):
        self.write_python()
        self.serve_json(SHA256)
        index = f"--index-url={self.url}/simple/"
        self.assertIn("yanked", self.run_command("bump", ".", index, "--to=1.2", status=2))
        self.run_command("bump", ".", index, status=0)
        self.assertIn("/f/my_demo-1.0.tar.gz", self.server.asked)

    def test_one_request_to_cran_serves_all_packages(self):
        for name in ("one", "two"):
            url = f"https://cran.r-project.org/src/contrib/{name}_1.0-1.tar.gz"
            self.write(f'url = "{url}"', f'version("1.0-1", sha256="{DIGEST}")', name=name)
        self.server.files["/src/contrib/PACKAGES"] = (
            "Package: one\nVersion: 1.0-12\n\nPackage: two\nVersion: 1.0-1\n\n"
            "Package: two\nVersion: 2.0\nPath: 9.0.0/Recommended\n"
        )
        self.assertEqual(self.newest(f"--cran-url={self.url}"), ["1.0-12"])
        self.assertEqual(len(self.server.asked), 1)

    def test_a_source_that_gives_no_answer_is_never_up_to_date(self):
        self.write(f'url = "{self.url}/f/demo-1.0.tar.gz"', f'version("1.0", sha256="{DIGEST}")')
        self.assertIn("--allow-private", self.run_command("outdated", status=2))
        self.assertEqual(self.server.asked, [])
        self.assertIn("HTTP 404", self.run_command("outdated", "--allow-private", status=2))

    def test_one_failure_does_not_stop_a_bulk_run_and_a_diff_writes_nothing(self):
        recipes = [
            self.write(
                f'url = "{self.url}/f/{name}-1.0.tar.gz"',
                f'version("1.0", sha256="{SHA256}")',
                name=name,
            )
            for name in ("bad", "good")
        ]
        before = [recipe.read_text() for recipe in recipes]
        self.server.files["/f/"] = '<a href="bad-1.1.tar.gz"></a><a href="good-1.1.tar.gz"></a>'
        self.server.files["/f/good-1.1.tar.gz"] = self.server.files["/f/good-1.0.tar.gz"] = ARCHIVE
        diff = self.run_command("bump", ".", "--allow-private", "--diff", status=1)
        self.assertIn(f'+    version("1.1", sha256="{SHA256}")', diff)
        self.assertEqual([recipe.read_text() for recipe in recipes], before)
        self.assertIn("bump-failed", self.run_command("bump", ".", "--allow-private", status=1))
        self.assertEqual(recipes[0].read_text(), before[0])
        self.assertIn('version("1.1"', recipes[1].read_text())

    def test_a_tag_is_written_with_its_commit_and_stays_text(self):
        tag = 'v"+exit()+"-{}'
        recipe = self.write(
            f'git = "{self.url}/demo.git"',
            f'version("1.0", tag={tag.format("1.0")!r}, commit="{"a" * 40}", submodules=True)',
        )
        refs = [("a", "1.0", ""), ("b", "1.1", ""), ("c", "1.1", "^{}")]
        self.server.files["/demo.git/info/refs"] = "".join(
            f"{digit * 40}\trefs/tags/{tag.format(version)}{end}\n" for digit, version, end in refs
        )
        (self.root / "new.tar.gz").write_bytes(ARCHIVE)
        archives = [f"--{age}archive={self.root}/new.tar.gz" for age in ("", "previous-")]
        self.run_command("bump", ".", "--allow-private", "--to=1.1", *archives, status=0)
        self.assertIn(f'commit="{"c" * 40}"', recipe.read_text())
        declared = {}
        names = {"Package": object, "version": lambda name, **given: declared.update({name: given})}
        exec(recipe.read_text().partition("\n")[2], names)
        self.assertEqual(
            declared["1.1"], {"tag": tag.format("1.1"), "commit": "c" * 40, "submodules": True}
        )

    @unittest.skipUnless(shutil.which("ruff"), "needs ruff")
    def test_ruff_changes_no_line_of_a_bump(self):
        recipe = self.write_python()
        command = [
            "ruff",
            "format",
            "--quiet",
            "--isolated",
            "--no-cache",
            "--line-length=99",
            recipe,
        ]
        subprocess.run(command, check=True)
        self.serve_json(SHA256)
        self.run_command("bump", ".", f"--index-url={self.url}/simple/", status=0)
        self.assertEqual(subprocess.run([*command, "--check"]).returncode, 0)


if __name__ == "__main__":
    unittest.main()
