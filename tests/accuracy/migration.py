#!/usr/bin/env python3
"""Runs `checksum migrate` on the recipes as they were just before Spack's move to sha256 in 2019.

Nothing is fetched. The weak checksum of each version is first replaced by that of a small stand-in
archive, in a mirror on loopback. A seeded 2% of the stand-ins are then corrupted.
"""

import hashlib
import json
import random
import re
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from checkout import parser_for, scratch_checkout

BEFORE_THE_MOVE = "08e7ed87dd29dc90a6c1e531919389c8d9a34ac4^"
REPOSITORY = "repos/builtin"
WEAK = {hashlib.new(name).digest_size * 2: name for name in "md5 sha1 sha224 sha384 sha512".split()}
HEX = re.compile(r"\b[0-9a-f]{32,}\b")


class Mirror(BaseHTTPRequestHandler):
    """Serves the archive whose digest is in the path, whatever its extension."""

    archives = {}

    def do_GET(self):
        digest = HEX.search(self.path)
        archive = self.archives.get(digest and digest[0])
        if archive is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(archive)))
        self.end_headers()
        self.wfile.write(archive)

    def log_message(self, *arguments):
        pass


def weak_checksums(checkout):
    return {
        version["checksum"]
        for line in checkout.run("dump", REPOSITORY).stdout.splitlines()
        for version in json.loads(line)["versions"].values()
        if len(version["checksum"] or "") in WEAK
    }


def migrate(checkout):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Mirror)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    only_mirror = ["--mirror-only", "--mirror", f"http://127.0.0.1:{server.server_port}"]
    print(checkout.run("checksum", "migrate", *only_mirror, REPOSITORY).stderr)


def main():
    with scratch_checkout(parser_for(__doc__).parse_args()) as checkout:
        checkout.switch_to(BEFORE_THE_MOVE)
        draw = random.Random(0)
        stand_ins, archives = {}, []
        for real in sorted(weak_checksums(checkout)):
            archive = real.encode()
            stand_ins[real] = hashlib.new(WEAK[len(real)], archive).hexdigest()
            state = "corrupt" if draw.random() < 0.02 else "sound"
            archive += b"!" if state == "corrupt" else b""
            Mirror.archives[stand_ins[real]] = archive
            archives.append((state, stand_ins[real], hashlib.sha256(archive).hexdigest()))

        recipes = list(checkout.root.glob(f"{REPOSITORY}/packages/*/package.py"))
        for recipe in recipes:
            text = recipe.read_text(encoding="utf-8")
            recipe.write_text(HEX.sub(lambda old: stand_ins.get(old[0], old[0]), text), "utf-8")
        migrate(checkout)

        digests = {each for recipe in recipes for each in HEX.findall(recipe.read_text("utf-8"))}
        outcomes = Counter(
            (state, "rewritten" if new in digests else "kept" if old in digests else "LOST")
            for state, old, new in archives
        )
        for (state, outcome), count in sorted(outcomes.items()):
            print(f"{count:6} {state}, {outcome}")


if __name__ == "__main__":
    main()
