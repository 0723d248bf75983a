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


def digests_in(recipes):
    return {digest for recipe in recipes for digest in HEX.findall(recipe.read_text("utf-8"))}


def migrate(checkout):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Mirror)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    only_mirror = ["--mirror-only", "--mirror", f"http://127.0.0.1:{server.server_port}"]
    print(checkout.run("checksum", "migrate", *only_mirror, REPOSITORY).stderr)


def main():
    with scratch_checkout(parser_for(__doc__).parse_args()) as checkout:
        checkout.switch_to(BEFORE_THE_MOVE)
        recipes = list(checkout.root.glob(f"{REPOSITORY}/packages/*/package.py"))
        draw = random.Random(0)
        stand_ins, archives = {}, []
        # A checksum that is split over several literals cannot be given a stand-in.
        for real in sorted(weak_checksums(checkout) & digests_in(recipes)):
            archive = real.encode()
            stand_ins[real] = hashlib.new(WEAK[len(real)], archive).hexdigest()
            state = "corrupt" if draw.random() < 0.02 else "sound"
            archive += b"!" if state == "corrupt" else b""
            Mirror.archives[stand_ins[real]] = archive
            archives.append((state, real, hashlib.sha256(archive).hexdigest()))

        for recipe in recipes:
            text = recipe.read_text(encoding="utf-8")
            recipe.write_text(HEX.sub(lambda old: stand_ins.get(old[0], old[0]), text), "utf-8")
        migrate(checkout)

        digests = digests_in(recipes)
        outcomes = Counter()
        for state, real, new in archives:
            is_kept = stand_ins[real] in digests
            outcome = "rewritten" if new in digests else "kept" if is_kept else "removed"
            outcomes[state, outcome] += 1
            if outcome != ("rewritten" if state == "sound" else "kept"):
                print(f"  {real}: {state}, {outcome}")
        for (state, outcome), count in sorted(outcomes.items()):
            print(f"{count:6} {state}, {outcome}")


if __name__ == "__main__":
    main()
