#!/usr/bin/env python3
"""Times `outdated` beside `spack versions --new`, and `bump` beside curl's downloads of its files.

The server is on loopback, and waits 50 ms before each answer. Exit status: 0 if every target is
met, else 1.
"""

import argparse
import hashlib
import io
import os
import random
import shlex
import sys
import tarfile
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from speed import PROJECT, measure, verdict

LATENCY = 0.05
RECIPES = 2000
BUMPS = 100
RECIPE = '''\
from spack_repo.builtin.build_systems.cmake import CMakePackage

from spack.package import *


class {title}(CMakePackage):
    """A package."""

    url = "{url}/{name}/{name}-1.0.tar.gz"

    version("1.0", sha256="{digest}")

    depends_on("c", type="build")
'''


def archive_of(minimum):
    members = {
        "CMakeLists.txt": f"cmake_minimum_required(VERSION {minimum})\nproject(p C)\n".encode(),
        "data": random.Random(0).randbytes(200_000),
    }
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(f"p/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return stream.getvalue()


ARCHIVES = {"1.0": archive_of("3.10"), "1.1": archive_of("3.20")}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_HEAD(self):
        time.sleep(LATENCY)
        _, name, *rest = self.path.split("/")
        listing = "".join(f'<a href="/{name}/{name}-{v}.tar.gz">{v}</a>' for v in ARCHIVES)
        is_archive = self.path.endswith(".tar.gz")
        body = ARCHIVES[rest[0][len(name) + 1 : -7]] if is_archive else listing.encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/gzip" if is_archive else "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *arguments):
        pass


def write_repository(root, url):
    digest = hashlib.sha256(ARCHIVES["1.0"]).hexdigest()
    for name in (f"bench{number}" for number in range(RECIPES)):
        (root / "packages" / name).mkdir(parents=True)
        text = RECIPE.format(title=name.title(), name=name, url=url, digest=digest)
        (root / "packages" / name / "package.py").write_text(text)
    (root / "repo.yaml").write_text("repo:\n  namespace: bench\n  api: v2.0\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builtin", type=Path, help="Spack's builtin repository")
    parser.add_argument("--spacklint", type=Path, default=PROJECT / "build/spacklint")
    parser.add_argument("--spack", default="spack", help="a command whose builtin is that one")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    os.environ["no_proxy"] = "127.0.0.1"

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch, "spack_repo/bench")
            write_repository(root, url)
            ours = ["--isolated", "--allow-private", "--repo", options.builtin]
            spack = [*shlex.split(options.spack), "-c", f"repos:bench:{root}", "versions", "--new"]
            outdated = [options.spacklint, "outdated", "--no-cache", *ours, root]
            costs = measure({"outdated": outdated, "spack": [*spack, "bench0"]}, 1)

            names = [f"bench{number}" for number in range(BUMPS)]
            files = ["", *(f"{{0}}-{version}.tar.gz" for version in ARCHIVES)]
            urls = [f"{url}/{name}/{file.format(name)}" for file in files for name in names]
            bump = [options.spacklint, "bump", "--diff", "--cache-dir", Path(scratch, "cache")]
            runs = {
                "bump": [*bump, *ours, *(root / "packages" / name for name in names)],
                # spacklint opens as many connections to one host.
                "curl": ["curl", "-sfZ", "--parallel-immediate", "--parallel-max", "6", *urls],
            }
            costs |= measure(runs, options.rounds)

    speedup = costs["spack"].seconds / (costs["outdated"].seconds / RECIPES)
    share = costs["bump"].seconds / costs["curl"].seconds
    print("| Run | Measured | Target | |\n|---|---|---|---|")
    met = [
        verdict("`outdated`, for each recipe", speedup, 20, "times as fast as Spack", True),
        verdict("`bump`", share, 1.5, "times its downloads"),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
