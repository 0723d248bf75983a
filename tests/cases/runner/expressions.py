"""Compares the evaluator with the Python that runs this, on the lines of expressions.txt."""

import json
import warnings

from . import recipes
from .case import CASES

# The same text runs in both. It reports each outcome as the name of a variant, which `dump` shows.
# `show` does not recurse, since on an unknown value that would never end.
PRELUDE = """\
import collections, copy, itertools, os, re

def show_plain(value):
    return "'" + value + "'" if isinstance(value, str) else str(value)

def with_containers(inner):
    def show(value):
        if isinstance(value, dict):
            return "{" + ", ".join(inner(k) + ": " + inner(v) for k, v in value.items()) + "}"
        if isinstance(value, (list, tuple)):
            brackets = "[]" if isinstance(value, list) else "()"
            return brackets[0] + ", ".join(inner(item) for item in value) + brackets[1]
        return show_plain(value)
    return show

show = with_containers(with_containers(with_containers(show_plain)))
"""

EXCEPTIONS = "AttributeError IndexError KeyError TypeError ValueError ZeroDivisionError".split()


def code_for(number, line):
    *statements, expression = line.split("; ")
    lines = [f"def line_{number}():", *(f"    {each}" for each in statements)]
    lines += [
        f"    return {expression}",
        "try:",
        f"    variant('{number} ' + show(line_{number}()))",
    ]
    for name in EXCEPTIONS:
        lines += [f"except {name}:", f"    variant('{number} raises {name}')"]
    return "\n".join(lines) + "\n"


def outcomes_in_python(code):
    names = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(code, {"variant": names.append})
    return dict(name.split(" ", 1) for name in names)


def outcomes_in_spacklint(program, codes):
    # A recipe for each line keeps what one leaves unknown from touching the next.
    files = {"repo.yaml": recipes.repo_yaml("current")}
    for number, code in codes.items():
        path, text = recipes.from_class_body(f"recipe line{number}(Package)", "", "current")
        files[path] = text.replace("\nclass ", f"\n{PRELUDE}{code}\nclass ")
    done = program.run(["dump", "--no-cache"], program.write(files))
    names = [name for line in done.stdout.splitlines() for name in json.loads(line)["variants"]]
    return dict(name.split(" ", 1) for name in names if name != "build_system")


def run(program):
    table = (CASES / "expressions.txt").read_text(encoding="utf-8").splitlines()
    lines = {str(n): line for n, line in enumerate(table, 1) if line and not line.startswith("#")}
    codes = {number: code_for(number, line.lstrip("?! ")) for number, line in lines.items()}
    expected = outcomes_in_python(PRELUDE + "".join(codes.values()))
    actual = outcomes_in_spacklint(program, codes)
    failures = []
    for number, line in lines.items():
        may_be_unknown = line.startswith(("? ", "! "))
        is_right = actual[number] == expected[number] if number in actual else may_be_unknown
        if line.startswith("! "):
            if is_right:
                failures.append(f"expressions.txt:{number}: {line}\n  is mended: change its mark")
        elif not is_right:
            failures.append(
                f"expressions.txt:{number}: {line}\n"
                f"  Python:    {expected[number]}\n  spacklint: {actual.get(number, 'unknown')}"
            )
    return failures
