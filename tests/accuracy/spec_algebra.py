"""Compares spacklint with the Spack that runs this, on seeded random pairs of versions and specs.

    spack python tests/accuracy/spec_algebra.py build/tests/spec_algebra

The answers are "is less, is equal" for versions, and "satisfies, intersects" for specs.
"""

import random
import subprocess
import sys

from spack.spec import Spec
from spack.version import Version

PAIRS = 5000
SUFFIXES = ["", "", "", "", "", "a", "rc1", "-rc2", ".beta", "-alpha1", "p1", "-dev"]
OPTIONS = [
    ["+shared", "~shared"],
    ["fabrics=ucx", "fabrics=ofi", "fabrics=ofi,ucx"],
    ["platform=linux", "platform=darwin"],
    ["target=zen2", "target=x86_64:", "target=x86_64_v2:", "target=aarch64:"],
]
draw = random.Random(0)


def any_version():
    if draw.random() < 0.08:
        return draw.choice(["develop", "main", "master", "stable", "trunk", "nightly"])
    numbers = draw.choices(["0", "1", "1", "2", "02", "10"], k=draw.randint(1, 3))
    return draw.choice("...-_").join(numbers) + draw.choice(SUFFIXES)


def any_range():
    low, high = sorted([any_version(), any_version()], key=Version)
    return draw.choice([low, f"={low}", f"{low}:", f":{high}", f"{low}:{high}"])


def any_spec():
    parts = ["@" + ",".join(any_range() for _ in range(draw.randint(1, 2)))]
    parts += [draw.choice(choices) for choices in OPTIONS if draw.random() < 0.2]
    if draw.random() < 0.15:
        parts.append(f"^zlib@{any_range()}")
    return " ".join(parts)


def compare_versions(left, right):
    return Version(left) < Version(right), Version(left) == Version(right)


def compare_specs(left, right):
    return Spec(left).satisfies(Spec(right)), Spec(left).intersects(Spec(right))


def main(program):
    for kind, any_text, compare in [
        ("versions", any_version, compare_versions),
        ("specs", any_spec, compare_specs),
    ]:
        pairs = [(any_text(), any_text()) for _ in range(PAIRS)]
        questions = "".join(f"{kind}\t{left}\t{right}\n" for left, right in pairs)
        answers = subprocess.check_output([program], input=questions, text=True).splitlines()
        agreed = 0
        for pair, ours in zip(pairs, answers):
            theirs = "{:d} {:d}".format(*compare(*pair))
            agreed += ours == theirs
            if ours != theirs:
                print(f"  {pair}: Spack says {theirs}, spacklint {ours}")
        print(f"{kind}: {agreed} of {PAIRS}")


if __name__ == "__main__":
    main(sys.argv[1])
