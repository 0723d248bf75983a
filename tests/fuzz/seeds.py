"""Writes the first inputs of each fuzzer to FOLDER/<fuzzer>/, mostly from the snapshot cases.

usage: seeds.py FOLDER
"""

import hashlib
import random
import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "cases"))

from runner.case import CASES, Case, encode  # noqa: E402

LONGEST = 4096
# The fuzzers that read a tree of files, each with the files that make a tree one of its seeds.
TREES = {
    "autoconf": r"configure(\.ac)?",
    "cmake": r"CMakeLists\.txt",
    "description": r"DESCRIPTION",
    "make": r"Makefile",
    "meson": r"meson\.build",
    "python": r"pyproject\.toml|setup\.(py|cfg)|PKG-INFO",
}


def as_tree(files):
    return "".join(f"-- {path} --\n{text}" for path, text in files.items())


def from_case(case):
    files = {k: v for k, v in case.files("current").items() if isinstance(v, str)}
    trees = {}
    for path, text in files.items():
        if match := re.fullmatch(r"upstream/([^/]+)/(.+)", path):
            trees.setdefault(match[1], {})[match[2]] = text
        elif path.endswith("package.py"):
            yield from (("evaluator", text), ("parser", text))
            specs = re.findall(r'"([\w-]*[@+~%^][^"\n]*)"', text)
            yield from (("spec", "\n".join(pair)) for pair in zip(specs, specs[1:]))
            yield from (("url", url) for url in re.findall(r'"(\w+://[^"\n]+)"', text))
    for tree in trees.values():
        for fuzzer, names in TREES.items():
            if any(re.fullmatch(names, path) for path in tree):
                yield fuzzer, as_tree(tree)
        yield from (("patch", v + as_tree(tree)) for k, v in files.items() if k.endswith(".patch"))


def seeds():
    for path in sorted(CASES.glob("*/*.case")):
        yield from from_case(Case(path))
    # What no case shows is written out in seeds.txt, under headings such as `== cmake ==`.
    _, *parts = re.split(r"(?m)^== (\w+) ==\n", (HERE / "seeds.txt").read_text())
    yield from zip(parts[::2], parts[1::2])
    dice = random.Random(0)
    yield from (("solver", dice.randbytes(400)) for _ in range(100))


def main(folder):
    for fuzzer, seed in seeds():
        data = seed if isinstance(seed, bytes) else encode(seed)
        if len(data) <= LONGEST:
            (folder / fuzzer).mkdir(parents=True, exist_ok=True)
            (folder / fuzzer / hashlib.sha1(data).hexdigest()).write_bytes(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
