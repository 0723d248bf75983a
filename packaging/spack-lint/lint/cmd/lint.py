"""`spack lint`: runs `spacklint check` with the repositories that this Spack is configured with."""

import argparse
import itertools
import os
import shutil
import subprocess
from pathlib import Path
from typing import List

import spack.error
import spack.repo

description = "check package recipes with spacklint"
section = "packaging"
level = "long"


def setup_parser(parser: argparse.ArgumentParser) -> None:
    # No arguments are declared, so that all of them arrive in `unknown_args`, in their order.
    parser.usage = "spack lint [PACKAGE|PATH...] [OPTION...]"
    parser.epilog = (
        "Without a package or a path, every configured repository is checked. "
        "The options are those of `spacklint check`."
    )


def find_program() -> str:
    """The spacklint that was installed with this extension, or else the one on PATH."""
    folders = [parent.parent / "bin" for parent in Path(__file__).parents if parent.name == "share"]
    search_path = os.pathsep.join([*map(str, folders[:1]), *os.get_exec_path()])
    program = shutil.which("spacklint", path=search_path)
    if program is None:
        raise spack.error.SpackError("spacklint is not on PATH")
    return program


def path_of(target: str) -> str:
    if "/" not in target and spack.repo.PATH.exists(target):
        return str(spack.repo.PATH.dirname_for_package_name(target))
    return target


def lint(parser: argparse.ArgumentParser, args: argparse.Namespace, unknown_args: List[str]) -> int:
    targets = list(itertools.takewhile(lambda word: not word.startswith("-"), unknown_args))
    roots = [str(repository.root) for repository in spack.repo.PATH.repos]
    return subprocess.call(
        [
            find_program(),
            "check",
            *([path_of(target) for target in targets] or roots),
            *(f"--repo={root}" for root in roots),
            *unknown_args[len(targets) :],
        ]
    )
