#!/usr/bin/env python3
"""Runs the commands of the manual and compares their output with the pages. Also checks the links.

docs/contributing/testing.md says how a page marks what the test has to do.
"""

import argparse
import difflib
import re
import sys
import tempfile
from pathlib import Path

import pages
from scene import HERE, PROJECT, Failure, Scene, sections_of
from upstream_server import Upstream

# These pages are generated, or name the options of scripts.
OPTIONS_NOT_CHECKED = {"rules.md", "accuracy.md", "performance.md"}


def run_command(scene, command, mark):
    """A command that cannot do its job is a failure, so that --renew never records a mistake."""
    status, output = scene.run(command)
    if (status not in (0, 1)) != (mark == "status 2"):
        raise Failure(f"`{command}` exited with status {status}:\n{output}")
    return "".join(line.rstrip() + "\n" for line in output.rstrip().splitlines())


def play_block(scene, block, is_guide):
    """Does what a block of code says, and returns the text that it should have."""
    text, mark = block["text"], block["mark"] or ""
    action, _, name = mark.partition(" ")
    if action == "write":
        scene.write(scene.folder / name, text)
    elif action == "edit":
        scene.edit(name, text)
    elif mark not in ("", "status 2", "needs Spack"):
        raise Failure(f"unknown mark: {mark}")
    elif mark == "needs Spack" and not scene.use_real_spack():
        print(f"Skipped, as SPACK_ROOT names no Spack 1.x: {text.splitlines()[0]}")
    elif block["language"] == "console":
        commands = re.findall(r"^\$ (.+)", text, re.M)
        return "".join(f"$ {each}\n{run_command(scene, each, mark)}" for each in commands)
    elif block["language"] == "sh" and is_guide:
        for command in re.findall(r"^spacklint .+", text, re.M):
            run_command(scene, command, mark)
    return text


def play_page(page, scene, renew):
    """Runs the page's blocks from the top down, all in one scene."""
    old = page.read_text(encoding="utf-8")
    is_guide = page.parent.name == "guides" or page.name == "README.md"
    if "```console" not in old:
        if is_guide:
            raise Failure("the page shows no command with its output")
        return

    def played(block):
        return old[block.start() : block.start("text")] + play_block(scene, block, is_guide) + "```"

    scene.set_up(page)
    new = pages.BLOCK.sub(played, old)
    if new != old and renew:
        page.write_text(new, encoding="utf-8")
        print(f"Renewed {page.relative_to(PROJECT)}. Check that its sentences still fit.")
    elif new != old:
        lines = difflib.unified_diff(old.splitlines(), new.splitlines(), "page", "run", lineterm="")
        raise Failure("the output differs; --renew rewrites the page\n" + "\n".join(lines))


def options_of(scene, command="spacklint"):
    """The options in the help of a command and of all its subcommands."""
    text = scene.run(f"{command} --help")[1]
    options = set(pages.OPTION.findall(text))
    for name in re.findall(r"^  ([a-z][\w-]*)  ", text.partition("Subcommands:")[2], re.M):
        options |= options_of(scene, f"{command} {name}")
    return options


def check_text(page, known_options):
    faults = [f"the link {link} leads nowhere" for link in pages.broken_links(page)]
    is_for_users = page.parent.name in ("docs", "guides") or page.name == "README.md"
    if is_for_users and page.name not in OPTIONS_NOT_CHECKED:
        unknown = pages.options_named(page) - known_options
        faults += [f"spacklint has no option {option}" for option in sorted(unknown)]
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spacklint", type=Path)
    parser.add_argument("pages", nargs="*", type=Path, help="default: all")
    parser.add_argument("--renew", action="store_true", help="write the output into the pages")
    options = parser.parse_intermixed_args()
    program = options.spacklint.resolve()
    chosen = [page.resolve() for page in options.pages]
    chosen = chosen or sorted([*PROJECT.glob("*.md"), *PROJECT.glob("docs/**/*.md")])
    failed = False
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        upstream = Upstream(sections_of(HERE / "upstream.repo"), scratch / "certificate.pem")
        upstream.start()
        (scratch / "help/site").mkdir(parents=True)
        known_options = options_of(Scene(scratch / "help", program, upstream))
        for number, page in enumerate(chosen):
            faults = check_text(page, known_options)
            try:
                play_page(page, Scene(scratch / f"home{number}", program, upstream), options.renew)
            except Failure as failure:
                faults.append(str(failure))
            for fault in faults:
                print(f"{page.relative_to(PROJECT)}: {fault}")
            failed = failed or bool(faults)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
