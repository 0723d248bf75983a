#!/usr/bin/env python3
"""Runs `spacklint source --source-dir` on upstream trees, which come from local clones.

TABLE has the columns `path`, `version`, `upstream` (OWNER/NAME) and `ref`. With `parent_commit` and
`fix_commit`, a row counts if a finding goes away with the fix. Without them, the findings at the
reference commit are printed, and each local patch's verdict is compared with GNU patch's.
"""

import ast
import csv
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from checkout import REFERENCE_COMMIT, parser_for, scratch_checkout


def unpack(options, row, folder):
    owner, name = row["upstream"].split("/")
    clone = options.clones.format(owner=owner, name=name)
    environment = {"GIT_INDEX_FILE": f"{folder}.index"}
    command = ["git", "-C", clone, "--work-tree", folder, "read-tree", "--reset", "-u"]
    folder.mkdir()
    # A partial clone lacks some large files, of which git complains.
    subprocess.run([*command, row["ref"]], env=environment, check=False)


def findings_on(checkout, path, row, tree):
    arguments = ["--source-dir", tree, "--package-version", row["version"], "--mirror-only"]
    done = checkout.run("source", "--isolated", "--output-format", "json", path, *arguments)
    return [each for each in json.loads(done.stdout) if each["severity"] != "note"]


def show(findings):
    for each in findings:
        print(f"  {each['rule']} {each['package']}:{each['line']}: {each['message']}")
        for place in each["related"]:
            print(
                f"      {place['path'].partition('/tree/')[2]}:{place['line']}", each["help"] or ""
            )


def judge_fix(checkout, row, tree, counts):
    found = []
    for commit in (row["parent_commit"], row["fix_commit"]):
        checkout.switch_to(commit)
        found.append(findings_on(checkout, row["path"], row, tree))
    left = {each["fingerprint"] for each in found[1]}
    mended = [each for each in found[0] if each["fingerprint"] not in left]
    counts["reported before the fix, and not after it" if mended else "missed"] += 1
    print(row["upstream"], "mended:" if mended else "missed")
    show(mended)


def local_patches(recipe):
    """Each `patch()` of a file beside the recipe, as its name and its literal arguments."""
    for node in ast.walk(ast.parse(recipe.read_text())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "patch" and node.args:
            name = getattr(node.args[0], "value", None)
            given = {k.arg: getattr(k.value, "value", None) for k in node.keywords}
            if isinstance(name, str) and (recipe.parent / name).is_file():
                yield name, {k: given[k] for k in ("level", "working_dir", "reverse") if k in given}


def compare_patches(checkout, row, tree, counts):
    """Tries each patch alone, whatever its `when`, so that failures are compared too."""
    recipe = checkout.root / row["path"]
    for name, given in local_patches(recipe):
        command = ["patch", "-s", f"-p{given.get('level', 1)}", "-i", recipe.parent / name]
        command += [
            "-d",
            tree / given.get("working_dir", "."),
            *["-R"] * given.get("reverse", False),
        ]
        # A dry run would not show a later part of the patch what an earlier one changed.
        subprocess.run(["cp", "-al", tree, tree.with_name("copy")], check=True)
        command[command.index("-d") + 1] = tree.with_name("copy") / given.get("working_dir", ".")
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, start_new_session=True
        )
        subprocess.run(["rm", "-rf", tree.with_name("copy")], check=True)
        alone = tree.parent / "site/packages/alone"
        alone.mkdir(parents=True, exist_ok=True)
        (alone.parents[1] / "repo.yaml").write_text("repo: {namespace: site}")
        (alone / "one.patch").write_bytes((recipe.parent / name).read_bytes())
        arguments = "".join(f", {key}={value!r}" for key, value in given.items())
        (alone / "package.py").write_text(
            f"class Alone(Package):\n    version('1')\n    patch('one.patch'{arguments})\n"
        )
        fails = bool(findings_on(checkout, alone, {"version": "1"}, tree))
        if fails == (done.returncode != 0):
            counts["patches that both refuse" if fails else "patches that both apply"] += 1
        else:
            counts["patches that differ"] += 1
            print(f"  {name} differs: GNU patch says", done.stdout[:200] or "nothing")


def main():
    parser = parser_for(__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("clones", help="where a clone is, with {owner} and {name} in it")
    options = parser.parse_args()
    counts = Counter()
    with scratch_checkout(options) as checkout, options.table.open() as table:
        checkout.switch_to(REFERENCE_COMMIT)
        for row in csv.DictReader(table, delimiter="\t"):
            with tempfile.TemporaryDirectory(prefix="spacklint-tree-") as scratch:
                tree = Path(scratch, "tree")
                unpack(options, row, tree)
                if "fix_commit" in row:
                    judge_fix(checkout, row, tree, counts)
                    continue
                findings = findings_on(checkout, row["path"], row, tree)
                counts.update(["recipes", *(each["rule"] for each in findings)])
                show(findings)
                compare_patches(checkout, row, tree, counts)
    print(dict(counts))
    return 1 if counts["patches that differ"] else 0


if __name__ == "__main__":
    sys.exit(main())
