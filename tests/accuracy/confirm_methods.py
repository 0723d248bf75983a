"""Run by `spack python`: concretizes each finding's configuration, and calls its method.

    spacklint check --output-format json REPOSITORY > findings.json
    spack python confirm_methods.py findings.json [COUNT]

It takes COUNT findings at random, of those that name a method, and prints what became of each.
Nothing is fetched or built: programs and file operations are replaced by ones that do nothing.
"""

import collections
import contextlib
import functools
import inspect
import json
import os
import random
import sys
import tempfile
import traceback
from unittest import mock

import spack.build_environment
import spack.builder
import spack.concretize
import spack.error
import spack.package
import spack.spec
import spack.store
from spack.context import Context
from spack.util.environment import EnvironmentModifications
from spack.util.executable import Executable

FILE_OPERATIONS = (
    "cd chmod copy copy_tree filter_file force_remove force_symlink install install_tree makedirs "
    "mkdir mkdirp move remove rename rmtree set_executable symlink touch"
).split()


@functools.cache
def concretized(asked):
    return spack.concretize.concretize_one(asked, tests=[spack.spec.Spec(asked).name])


def idle(function):
    """Refuses the arguments that `function` has no parameter for, and does nothing."""
    return lambda *args, **kwargs: inspect.signature(function).bind(*args, **kwargs) and None


def forgiving(method):
    """Dependencies are not installed, so what they look for in their prefixes is absent."""

    def run(*args):
        with contextlib.suppress(Exception):
            method(*args)

    return run


def stand_ins(spec):
    module = spec.package.module
    for node in spec.traverse(root=False):
        cls = type(node.package)
        yield mock.patch.object(cls, "command", Executable("absent"), create=True)
        setup = forgiving(cls.setup_dependent_package)
        yield mock.patch.object(cls, "setup_dependent_package", setup)
    libraries = spack.package.LibraryList(["/absent/lib/libabsent.so"])
    headers = spack.package.HeaderList(["/absent/include/absent.h"])
    interface = spack.spec.SpecBuildInterface
    yield mock.patch.object(Executable, "__call__", lambda *_, **__: "")
    yield mock.patch.object(interface, "libs", libraries)
    yield mock.patch.object(interface, "headers", headers)
    yield mock.patch.object(interface, "command", Executable("absent"))
    yield mock.patch.object(spack.package.FileFilter, "filter")
    yield mock.patch.object(module, "working_dir", lambda *_, **__: contextlib.nullcontext())
    for name in ("subprocess.Popen", "os.system", "socket.socket"):
        yield mock.patch(name, side_effect=OSError("not in this check"))
    for name in filter(lambda name: hasattr(module, name), FILE_OPERATIONS):
        yield mock.patch.object(module, name, idle(getattr(module, name)))


def call(spec, name):
    package = spec.package
    package.run_tests = True
    builder = spack.builder.create(package)
    if hasattr(type(builder), name):
        owner = builder
    elif name.startswith("test_") or name.endswith("run_environment"):
        owner = package
    else:
        # A callback of an old-style package gets a `self` that has the builder's members too.
        owner = getattr(builder, "pkg_with_dispatcher", package)
    member = getattr(owner, name)
    if not callable(member):
        return
    known = {
        "pkg": package,
        "spec": spec,
        "prefix": spec.prefix,
        "env": EnvironmentModifications(),
        "dependent_spec": spec,
        "version": spec.version,
        "name": "cflags",
        "flags": [],
    }
    parameters = inspect.signature(member).parameters
    member(*(known.get(each, mock.MagicMock()) for each in parameters))


def judge(finding):
    details = finding["details"]
    folder = os.path.basename(os.path.dirname(finding["path"]))
    asked = details.get("configuration", folder.lstrip("_").replace("_", "-"))
    try:
        spec = concretized(asked)
    except spack.error.SpackError as error:
        return "not concretized", str(error).strip().splitlines()[0]
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        stack.enter_context(mock.patch.dict(os.environ))
        for stand_in in stand_ins(spec):
            stack.enter_context(stand_in)
        try:
            context = spack.build_environment.SetupContext(spec, context=Context.BUILD)
            context.set_all_package_py_globals()
            call(spec, details["method"])
        except Exception as error:
            lines = range(finding["line"], finding["end_line"] + 1)
            is_there = any(
                frame.filename.endswith(f"/{folder}/package.py") and frame.lineno in lines
                for frame in traceback.extract_tb(error.__traceback__)
            )
            kind = type(error).__name__
            as_said = is_there and details.get("exception", kind).endswith(kind)
            return "confirmed" if as_said else "stopped elsewhere", f"{kind}: {error}"
    return "did not fail", ""


def main():
    # Spack asks a version's git server for its commit when it concretizes.
    os.environ["GIT_ALLOW_PROTOCOL"] = "file"
    with open(sys.argv[1]) as file:
        findings = [each for each in json.load(file) if "method" in each.get("details", {})]
    random.Random(1).shuffle(findings)
    counts = collections.Counter()
    with tempfile.TemporaryDirectory() as store, spack.store.use_store(store):
        for finding in findings[: int(sys.argv[2]) if len(sys.argv) > 2 else None]:
            verdict, reason = judge(finding)
            counts[verdict] += 1
            place = f"{finding['path']}:{finding['line']}"
            print(verdict, finding["rule"], place, reason[:100], sep="\t", flush=True)
    print(dict(counts))


main()
