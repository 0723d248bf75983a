#!/usr/bin/env python3
"""Drives `source` and `checksum verify` with archives and a server on loopback of its own."""

import gzip
import hashlib
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import threading
import unittest
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
PROJECT = b"project(demo Fortran)\n"


def tar_of(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return stream.getvalue()


ARCHIVE = gzip.compress(tar_of({"demo/CMakeLists.txt": PROJECT, "demo/data": os.urandom(50000)}))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.cookies.append(self.headers["Cookie"])
        body = self.server.files.get(self.path)
        self.send_response(200 if body is not None else 404)
        if self.server.states_length:
            self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *arguments):
        pass


class Commands(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.server = self.enterContext(HTTPServer(("127.0.0.1", 0), Handler))
        self.server.files, self.server.cookies, self.server.states_length = {}, [], True
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        self.addCleanup(self.server.shutdown)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        (self.root / "spack_repo/site/packages/demo").mkdir(parents=True)
        (self.root / "spack_repo/site/repo.yaml").write_text("repo: {namespace: site, api: v2.0}")

    def publish(self, archives, more=""):
        lines = more.splitlines() or ["pass"]
        for version, archive in archives.items():
            self.server.files[f"/demo-{version}.tar.gz"] = archive
            url, digest = f"{self.url}/demo-{version}.tar.gz", hashlib.sha256(archive).hexdigest()
            lines.append(f'version("{version}", url="{url}", sha256="{digest}")')
        (self.root / "spack_repo/site/packages/demo/package.py").write_text(
            "from spack_repo.builtin.build_systems.cmake import CMakePackage\n"
            "from spack.package import *\n"
            "class Demo(CMakePackage):\n" + "".join(f"    {line}\n" for line in lines)
        )

    def commit(self):
        for words in ("init -q", "add -A", "-c user.name=t -c user.email=t@t.test commit -qm t"):
            subprocess.run(["git", *words.split()], cwd=self.root, check=True)

    def findings(self, *arguments):
        command = [PROGRAM, *arguments, "--allow-private", "--retries=0", "--output-format=json"]
        # The recipe has no builtin repository beside it, on which tests/trust checks the note.
        command += ["--cache-dir", self.root / "cache", "--ignore=not-checked"]
        environment = {**os.environ, "no_proxy": "127.0.0.1"}
        done = subprocess.run(command, cwd=self.root, env=environment, capture_output=True)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return [f"{f['severity']} {f['rule']}: {f['message']}" for f in json.loads(done.stdout)]

    def assert_finds(self, pattern, *arguments):
        (finding,) = self.findings(*arguments)
        self.assertRegex(finding, pattern)

    def test_a_second_run_downloads_nothing(self):
        self.publish({"1": ARCHIVE})
        self.assert_finds("missing-language", "source")
        self.assert_finds("missing-language", "source")
        self.assertEqual(len(self.server.cookies), 1)

    def test_a_zip_and_an_archive_without_a_top_folder_are_read(self):
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            archive.writestr("demo/CMakeLists.txt", PROJECT)
        for each in (stream.getvalue(), tar_of({"./CMakeLists.txt": PROJECT, "src/a.f": b""})):
            self.publish({"1": each})
            self.assert_finds("missing-language", "source")

    def test_bad_archives_are_refused_with_the_cause(self):
        bomb = tarfile.TarInfo("demo/zeros")
        bomb.size = 7 << 30
        for archive, cause in (
            (ARCHIVE[:20000], "cut off"),
            (b"no archive at all" * 100, "no archive"),
            (tar_of({"demo/../../escape": b"x"}), "leads out of its folder"),
            (gzip.compress(bomb.tobuf() + bytes(1 << 20)), "more than 4 GiB"),
            (gzip.compress(gzip.compress(ARCHIVE)), "more than 2 times over"),
            (tar_of({"a/" * 200 + "b": b""}), "nest more than 100 deep"),
        ):
            self.publish({"1": archive})
            self.assert_finds(f"warning unread-source.*{cause}", "source")

    def test_other_bytes_are_never_read(self):
        self.publish({"1": tar_of({"demo/README": b"."})})
        self.server.files["/demo-1.tar.gz"] = ARCHIVE
        self.assert_finds("checksum-mismatch", "source")

    def test_a_change_is_held_only_to_what_it_touches_and_adds(self):
        self.publish({"1": ARCHIVE})
        self.commit()
        self.publish({"1": ARCHIVE}, 'depends_on("zlib")')
        self.assertEqual(self.findings("source", "--since", "HEAD"), [])
        self.publish({"2": tar_of({"demo/CMakeLists.txt": b"project(demo C)"}), "1": ARCHIVE})
        self.assert_finds("demo@2 is built with C,", "source", "--since", "HEAD")

    def test_a_new_digest_is_verified_at_its_url(self):
        self.publish({})
        self.commit()
        self.publish({"1": ARCHIVE})
        digest = hashlib.sha256(ARCHIVE).hexdigest()
        self.server.files[f"/m/_source-cache/archive/{digest[:2]}/{digest}.tar.gz"] = ARCHIVE
        self.server.files["/demo-1.tar.gz"] = tar_of({"other": b"."})
        verify = ("checksum", "verify", "--since", "HEAD", "--mirror", self.url + "/m")
        self.assert_finds("error checksum-mismatch", *verify)
        self.assert_finds("note unverified-source.*its URL was not asked", *verify, "--mirror-only")

    def test_a_body_that_may_not_be_the_file_is_no_mismatch(self):
        self.publish({"1": ARCHIVE})
        self.server.states_length = False
        for body, verdict in (
            (ARCHIVE[:20000], "warning unverified-source.*seems cut off"),
            (b"", "warning unverified-source.*empty body"),
            (tar_of({"other": b"."}), "error checksum-mismatch"),
            (None, "error unverified-source.*404"),
        ):
            self.server.files["/demo-1.tar.gz"] = body
            self.assert_finds(verdict, "checksum", "verify")

    def test_a_compressed_patch_is_checked_once_unpacked(self):
        packed = self.server.files["/fix.patch.gz"] = gzip.compress(b"a patch")
        outer, inner = (hashlib.sha256(each).hexdigest() for each in (packed, b"a patch"))
        line = f'patch("{self.url}/fix.patch.gz", archive_sha256="{outer}", sha256="%s")'
        self.publish({}, line % inner)
        self.assertEqual(self.findings("checksum", "verify"), [])
        self.publish({}, line % outer)
        self.assert_finds("mismatch.*once it is unpacked", "checksum", "verify", "--max-age=1d")

    def test_the_recipes_cookie_is_sent(self):
        self.publish({"1": ARCHIVE}, 'fetch_options = {"cookie": "licence=accepted"}')
        self.assertEqual(self.findings("checksum", "verify"), [])
        self.assertEqual(self.server.cookies, ["licence=accepted"])

    def test_a_cookie_goes_only_with_the_sources_that_name_it(self):
        lines = ['shared = {"cookie": "a=1"}', "alias = shared"]
        for version, options in enumerate(("alias", '{"cookie": "b=2"}', '{"timeout": 9}')):
            self.server.files[f"/demo-{version}.tar.gz"] = archive = ARCHIVE + bytes(version)
            lines.append(
                f'version("{version}", url="{self.url}/demo-{version}.tar.gz", '
                f'sha256="{hashlib.sha256(archive).hexdigest()}", fetch_options={options})'
            )
        self.publish({}, "\n".join(lines))
        self.assertEqual(self.findings("checksum", "verify"), [])
        self.assertCountEqual(self.server.cookies, ["a=1", "b=2", None])


if __name__ == "__main__":
    unittest.main()
