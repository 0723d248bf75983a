"""Runs inside `spack python`: does what a request asks, and records what happens.

Each line of the request's `events` file is one JSON object, written before the step that it
announces, so that a run which is killed still says how far it got. Judging is left to spacklint.
Spack runs on Python 3.6, and so must this.
"""

import base64
import fcntl
import importlib
import json
import multiprocessing
import os
import signal
import sys
import traceback
from typing import Any, Dict, List

Request = Dict[str, Any]
Spec = Any

LONGEST_TEST_OUTPUT = 100_000


def spack(module: str) -> Any:
    """A module of the running Spack. Which ones exist depends on its release."""
    return importlib.import_module("spack." + module)


def is_classic(request: Request) -> bool:
    return bool(request["spack_major"] == 0)


def record(request: Request, event: str, **facts: Any) -> None:
    with open(request["events"], "a", encoding="utf-8") as events:
        events.write(json.dumps({"event": event, **facts}) + "\n")


def probe(request: Request) -> None:
    """Does once what every trial would race to do, and finds what would fail them all."""
    record(request, "step", step="solver")
    bootstrap = spack("bootstrap")
    try:
        importlib.import_module("clingo")
    except ImportError:
        with bootstrap.ensure_bootstrap_configuration():
            bootstrap.ensure_clingo_importable_or_raise()

    record(request, "step", step="repositories")
    repositories = spack("repo").PATH
    loaded = {os.path.realpath(repository.root) for repository in repositories.repos}
    for root in request["repositories"]:
        if os.path.realpath(root) not in loaded:
            raise RuntimeError("Spack does not accept the repository " + root)
    if not any(repository.namespace == "builtin" for repository in repositories.repos):
        record(request, "step", step="builtin")
        raise RuntimeError("no repository has the namespace 'builtin'")
    repositories.is_virtual("mpi")

    record(request, "step", step="compilers")
    if not spack("compilers" if is_classic(request) else "compilers.config").all_compilers():
        raise RuntimeError("no compiler is configured, and none is on PATH")


def set_externals_aside(spec: Spec) -> None:
    """An external would stand in for the recipe, and pass whatever that says."""
    config, repositories = spack("config"), spack("repo").PATH
    settings = dict(config.get("packages").get(spec.name, {}))
    if not settings.get("externals") and settings.get("buildable", True):
        return
    settings["buildable"] = True
    is_compiler = "compiler" in getattr(repositories.get_pkg_class(spec.name), "tags", ())
    if is_compiler and repositories.exists("compiler-wrapper"):
        # Building it may take its own external. Only the one that is built has the wrapper.
        spec.constrain("^compiler-wrapper")
    else:
        settings.pop("externals", None)
    scope = config.InternalConfigScope("trial", {"packages": {spec.name + ":": settings}})
    config.CONFIG.push_scope(scope)


def solve(request: Request) -> Spec:
    record(request, "step", step="solve")
    spec = spack("spec").Spec(request["specs"][0])
    if spack("repo").PATH.exists(spec.name):
        set_externals_aside(spec)
    tests = [spec.name] if request["tests"] else False
    if is_classic(request):
        concrete = spec.concretized(tests=tests)
    else:
        concrete = spack("concretize").concretize_one(spec, tests=tests)
    print(concrete.tree(), flush=True)
    record(request, "solved", version=str(concrete.version), spec=concrete.to_json())
    return concrete


def owes_nothing_to_others(node: Spec) -> bool:
    """False if the solver could not have chosen this node unless some root had asked for it."""
    if node.external or "runtime" in getattr(node.package, "tags", ()):
        return True
    for name, variant in node.variants.items():
        if node.package.has_variant(name):
            definition = node.package.get_variant(name)
            if definition.sticky and variant.value != definition.make_default().value:
                return False
    return node.version in node.package.versions


def solve_together(request: Request) -> None:
    """One solve for several specs. Names those whose part of the answer stands on its own."""
    record(request, "step", step="solve")
    specs = [spack("spec").Spec(text) for text in request["specs"]]
    answer = spack("solver.asp").Solver().solve(specs).specs_by_input
    for text, spec in zip(request["specs"], specs):
        concrete = answer[spec]
        print(concrete.tree(), flush=True)
        if not concrete.external and all(map(owes_nothing_to_others, concrete.traverse())):
            record(request, "stands", spec=text)


def fetch_from_mirrors_only() -> None:
    stage = spack("stage").Stage
    fetch = stage.fetch

    def from_mirrors(self: Any, mirror_only: bool = True, err_msg: Any = None) -> None:
        fetch(self, True, err_msg)

    stage.fetch = from_mirrors


def install(request: Request, node: Spec, chain: List[str], tests: bool = False) -> None:
    record(request, "step", step="install", chain=chain, version=str(node.version))
    spack("installer").PackageInstaller(
        [node.package], verbose=True, tests=[node.name] if tests else False
    ).install()


def install_dependencies(request: Request, parent: Spec, chain: List[str]) -> None:
    """One at a time, so that a failure has a name."""
    for node in parent.dependencies():
        if node.external or node.installed:
            continue
        install_dependencies(request, node, [*chain, node.name])
        # Spack would tell a trial that waits for another's build only that it failed, not why.
        with open(os.path.join(request["locks"], node.dag_hash()), "w", encoding="utf-8") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            install(request, node, [*chain, node.name])


def with_unique_hash(spec: Spec) -> Spec:
    """No install tree, stage or binary cache holds this copy, so Spack has to build it."""
    document = spec.to_dict()
    document["spec"]["nodes"][0]["hash"] = base64.b32encode(os.urandom(20)).decode().lower()
    return spack("spec").Spec.from_dict(document)


def record_stack_when_stopped(request: Request) -> None:
    """Build processes inherit this, so that a time limit can name the line that was running."""

    def stop(number: int, frame: Any) -> None:
        record(request, "stopped", traceback="".join(traceback.format_stack(frame)))
        # All that is left is killed when the first process ends.
        for child in multiprocessing.active_children():
            child.join(2)
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)

    signal.signal(signal.SIGTERM, stop)


def build(request: Request) -> None:
    if request["mirror_only"]:
        # Only a forked build process inherits the changed method.
        multiprocessing.set_start_method("fork", force=True)
        fetch_from_mirrors_only()
    root = with_unique_hash(solve(request))
    record_stack_when_stopped(request)
    install_dependencies(request, root, [root.name])
    # A dependency may have left the same archive there, which would hide a dead URL.
    spack("caches").FETCH_CACHE.destroy()
    # Spack's compiler wrappers then write each call to a file in the working directory.
    os.environ["SPACK_DEBUG"] = "TRUE"
    install(request, root, [root.name], request["tests"])
    # spacklint checks the files and then deletes them. Until then, no other trial may use them.
    spack("store").STORE.db.remove(root)
    calls = os.path.abspath(root.format("spack-cc-{name}-{hash:7}.in.log"))
    record(request, "installed", prefix=str(root.prefix), calls=calls)


def output_of_tests(build_log: str) -> str:
    """Spack keeps it apart from the build's, and shows none of it."""
    path = os.path.join(os.path.dirname(build_log), "install-time-test-log.txt")
    if not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8", errors="replace") as log:
        return log.read()


def record_failure(request: Request, error: BaseException) -> None:
    stack = traceback.format_exc()
    kind = type(error).__name__
    cause: Any = error
    while cause is not None and type(cause).__name__ != "ChildError":
        cause = cause.__cause__ or cause.__context__
    # What went wrong in a build process comes wrapped, with its own traceback.
    tests = ""
    if cause is not None:
        error, kind, stack = cause, cause.name, cause.traceback
        if ", in phase_tests" in stack and cause.log_name:
            tests = output_of_tests(cause.log_name)
    print(tests, stack, sep="\n", file=sys.stderr, flush=True)
    facts = {"message": str(error), "traceback": stack, "tests": tests[-LONGEST_TEST_OUTPUT:]}
    record(request, "failed", error=kind, **facts)


def main() -> None:
    # These are for Spack's own Python, and would change what a package installs.
    os.environ.pop("PYTHONPYCACHEPREFIX", None)
    os.environ.pop("PYTHONUNBUFFERED", None)
    with open(sys.argv[1], encoding="utf-8") as file:
        request = json.load(file)
    actions = {"probe": probe, "solve": solve, "solve-together": solve_together, "build": build}
    try:
        actions[request["action"]](request)
    except (Exception, SystemExit) as error:
        record_failure(request, error)
    else:
        record(request, "passed")


if __name__ == "__main__":
    main()
