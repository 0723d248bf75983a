#!/usr/bin/env python3
"""Times `urls` against lychee, and `checksum verify` against `openssl dgst`, on loopback.

Exits 1 if a target is missed. It needs lychee 0.23 or later, openssl and GNU time.
"""

import argparse
import asyncio
import hashlib
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Dict, List, NamedTuple

PACKAGES, VERSIONS, HOSTS, LATENCY, CONCURRENCY = 500, 10, 20, 0.05, 64
ARCHIVES, ARCHIVE_MEBIBYTES = 2, 512


class Server:
    """Sends the files of a folder at once, and a few bytes for any other path after a delay."""

    def __init__(self, folder: Path, latency: float = 0):
        self.requests = 0
        self._latency = latency
        self._folder = folder
        self._loop = asyncio.new_event_loop()
        self.urls = [self._listen(f"127.0.0.{number + 1}") for number in range(HOSTS)]
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def _listen(self, address: str) -> str:
        listener = self._loop.run_until_complete(
            asyncio.start_server(self._converse, address, 0, backlog=1024)
        )
        return f"http://{address}:{listener.sockets[0].getsockname()[1]}"

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while await reader.readexactly(4) == b"GET ":
                head = await reader.readuntil(b"\r\n\r\n")
                self.requests += 1
                await self._answer(os.path.basename(head.split()[0].decode()), writer)
        except (asyncio.IncompleteReadError, ConnectionError):
            pass
        writer.close()

    async def _answer(self, name: str, writer: asyncio.StreamWriter) -> None:
        if not name.startswith("large"):
            if self._latency:
                await asyncio.sleep(self._latency)
            return writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok")
        path = self._folder / name
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % path.stat().st_size)
        with path.open("rb") as archive:
            await self._loop.sendfile(writer.transport, archive)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(command: List[str], folder: Path) -> Cost:
    environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "--format=%M", *command], cwd=folder, env=environment, capture_output=True
    )
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed: {(done.stdout + done.stderr).decode()[-500:]}")
    return Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / 1e6)


def race(commands: Dict[str, List[str]], folder: Path, rounds: int) -> Dict[str, Cost]:
    """The median time and the largest memory of each command. They take turns."""
    runs = [{name: measure(c, folder) for name, c in commands.items()} for _ in range(rounds)]
    costs = {
        name: Cost(
            statistics.median(run[name].seconds for run in runs),
            max(run[name].megabytes for run in runs),
        )
        for name in commands
    }
    for name, cost in costs.items():
        print(f"  {name:<10} {cost.seconds:6.2f} s {cost.megabytes:6.1f} MB")
    return costs


def write_recipe(repository: Path, name: str, url: str, digests: List[str]) -> None:
    (repository / "packages" / name).mkdir(parents=True)
    (repository / "repo.yaml").write_text("repo:\n  namespace: bench\n")
    lines = ["from spack.package import *", f"class {name.title()}(Package):", f"    url = '{url}'"]
    lines += [f"    version('3.{i}', sha256='{digest}')" for i, digest in enumerate(digests)]
    (repository / "packages" / name / "package.py").write_text("\n".join(lines) + "\n")


def speed_of_urls(spacklint: str, folder: Path, rounds: int, latency: float) -> float:
    """As a multiple of lychee's."""
    server = Server(folder, latency)
    urls = []
    for number in range(PACKAGES):
        stem = f"{server.urls[number % HOSTS]}/p{number}"
        write_recipe(folder / "urls", f"p{number}", f"{stem}-3.0.zip", ["0" * 64] * VERSIONS)
        urls += [f"{stem}-3.{i}.zip" for i in range(VERSIONS)]
    (folder / "urls.txt").write_text("\n".join(urls))
    ours = f"--no-cache --connections {CONCURRENCY} --connections-per-host {CONCURRENCY}"
    # lychee does not try whether an http URL also works as https.
    ours += " --ignore https-available"
    theirs = f"--max-concurrency {CONCURRENCY} --host-concurrency {CONCURRENCY}"
    print(f"{len(urls)} URLs on {HOSTS} hosts, {latency * 1000:.0f} ms of latency")
    costs = race(
        {
            "spacklint": [spacklint, *f"urls urls --allow-private {ours}".split()],
            "lychee": f"lychee urls.txt --no-progress --host-request-interval 0ms {theirs}".split(),
        },
        folder,
        rounds,
    )
    if server.requests != 2 * rounds * len(urls):
        sys.exit(f"not every URL was asked once in each run: {server.requests} requests")
    return costs["lychee"].seconds / costs["spacklint"].seconds


def bench_urls(spacklint: str, folder: Path, rounds: int) -> bool:
    ratio = speed_of_urls(spacklint, folder / "near", rounds, 0)
    print(f"  speed against lychee: {ratio:.2f} (target: at least 1.3)")
    slow = speed_of_urls(spacklint, folder / "far", rounds, LATENCY)
    floor = PACKAGES * VERSIONS * LATENCY / CONCURRENCY
    print(f"  speed against lychee: {slow:.2f} (no target: the latency alone takes {floor:.1f} s)")
    return ratio >= 1.3


def bench_verify(spacklint: str, folder: Path, rounds: int) -> bool:
    names = [f"large-3.{i}.zip" for i in range(ARCHIVES)]
    digests = []
    for name in names:
        block, digest = os.urandom(1 << 20), hashlib.sha256()
        with (folder / name).open("wb") as archive:
            for _ in range(ARCHIVE_MEBIBYTES):
                archive.write(block)
                digest.update(block)
            os.fsync(archive.fileno())
        digests.append(digest.hexdigest())
    server = Server(folder)
    write_recipe(folder / "verify", "large", f"{server.urls[0]}/{names[0]}", digests)
    print(f"{ARCHIVES} archives of {ARCHIVE_MEBIBYTES} MiB")
    costs = race(
        {
            "spacklint": [spacklint, *"checksum verify verify --allow-private --no-cache".split()],
            "openssl": ["openssl", "dgst", "-sha256", *names],
        },
        folder,
        rounds,
    )
    if server.requests != rounds * ARCHIVES:
        sys.exit(f"not every archive was fetched once in each run: {server.requests} requests")
    ratio = costs["openssl"].seconds / costs["spacklint"].seconds
    print(f"  speed against openssl: {ratio:.2f} (target: at least 0.9, in under 100 MB)")
    return ratio >= 0.9 and costs["spacklint"].megabytes < 100


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spacklint", type=Path, default=Path("build/spacklint"))
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        met = [
            bench(str(arguments.spacklint.resolve()), Path(folder), arguments.rounds)
            for bench in (bench_urls, bench_verify)
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
