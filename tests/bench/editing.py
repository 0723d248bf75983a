#!/usr/bin/env python3
"""Times `spacklint server` beside a warm `check` of one recipe, and prints the ratios.

Exit status: 0 if every target is met, else 1. The checkout is only read.
"""

import argparse
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from speed import BUILTIN, PROJECT, measure, verdict

sys.path.insert(0, str(PROJECT / "tests/server"))
from client import Client  # noqa: E402

LARGE = ["trilinos", "llvm"]


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def type_specs(client, path, names, edits):
    """Types dependencies key by key, with the closing quote in place as editors put it there.

    Returns the 95th percentiles of the time for findings, and for completion.
    """
    client.open(path)
    client.diagnostics(path)
    chance = random.Random(edits)
    start = re.search(r"(?m)^    depends_on\(", client.texts[path]).start()
    client.edit(path, start, start, '    depends_on("")\n')
    start += len('    depends_on("')
    findings, completions = [], []

    def press(offset, key):
        client.edit(path, offset, offset, key)
        client.diagnostics(path)

    while len(findings) < edits:
        spec = f"{chance.choice(names)}@{chance.randrange(9)}: +shared"
        for offset, key in enumerate(spec, start):
            findings.append(timed(lambda o=offset, k=key: press(o, k)))
            completions.append(timed(lambda o=offset: client.ask("completion", path, o + 1)))
        client.edit(path, start, start + len(spec), "")
        client.diagnostics(path)
    client.notify("textDocument/didClose", textDocument={"uri": path.as_uri()})
    return [statistics.quantiles(times, n=20)[-1] for times in (findings, completions)]


def megabytes_of(client):
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of spack-packages")
    parser.add_argument("--spacklint", type=Path, default=PROJECT / "build/spacklint")
    options = parser.parse_args()
    packages = options.checkout.resolve() / BUILTIN / "packages"
    names = random.Random(0).sample(
        sorted(p.name.replace("_", "-") for p in packages.iterdir()), 50
    )
    ucx = packages / "ucx/package.py"
    with tempfile.TemporaryDirectory() as cache:
        check = [options.spacklint, "check", "--isolated", "--cache-dir", cache, ucx]
        warm = measure({"check": check}, 21)["check"].seconds

    client = Client(options.spacklint, "--isolated").start()
    findings, completion = type_specs(client, ucx, names, 500)
    large = [type_specs(client, packages / f"{name}/package.py", names, 200) for name in LARGE]
    before = megabytes_of(client)
    type_specs(client, ucx, names, 5000)
    growth = 100 * (megabytes_of(client) / before - 1)
    client.stop()

    unit = "warm checks"
    print("| Run | Measured | Target | |\n|---|---|---|---|")
    met = [verdict("findings, ucx", findings / warm, 1, unit)]
    met += [
        verdict(f"findings, {name}", each[0] / warm, 3, unit) for name, each in zip(LARGE, large)
    ]
    met += [
        verdict(
            "completion, worst of those",
            max(completion, *(each[1] for each in large)) / warm,
            1,
            unit,
        )
    ]
    met += [verdict("memory after 5,000 more edits", growth, 10, "% more")]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
