"""Compares spacklint's reading of the builtin repository with that of the Spack that runs this.

    spack python tests/accuracy/against_spack.py SPACKLINT

Spack imports every recipe. Nothing is fetched.
"""

import functools
import json
import subprocess
import sys
from collections import Counter

import spack.fetch_strategy
import spack.repo
from spack.spec import Spec


def source_of(package, version):
    fetcher = spack.fetch_strategy.for_package_version(package, version)
    is_archive = isinstance(fetcher, spack.fetch_strategy.URLFetchStrategy)
    return (fetcher.url, fetcher.digest) if is_archive else (None, None)


def has_same_sources(package, dumped):
    if {str(version) for version in package.versions} != set(dumped):
        return False
    for version in package.versions:
        url, checksum = source_of(package, version)
        ours = dumped[str(version)]
        # The path of a manual download depends on the machine.
        is_local = url is not None and url.startswith(("file:", "/"))
        if checksum != ours["checksum"] or (url != ours["url"] and not is_local):
            return False
    return True


def differing_keys(package, dumped):
    names = {
        "variants": set().union(*package.variants.values()),
        "dependencies": set().union(*package.dependencies.values()),
        "provides": {spec.name for specs in package.provided.values() for spec in specs},
    }
    keys = [key for key, theirs in names.items() if theirs != set(dumped[key])]
    return keys if has_same_sources(package, dumped["versions"]) else [*keys, "versions"]


@functools.lru_cache(maxsize=None)
def condition_of(parts):
    """The conditions of nested blocks as one, in Spack's spelling. None if that is not known."""
    if None in parts:
        return None
    condition = Spec()
    for part in parts:
        condition.constrain(Spec(part))
    return str(condition)


@functools.lru_cache(maxsize=None)
def parsed(text):
    return Spec(text)


def directives_in_spack(package):
    found = set()
    for kind in ("variants", "dependencies", "conflicts"):
        for when, group in getattr(package, kind).items():
            subjects = [str(spec) for spec, _ in group] if kind == "conflicts" else group
            condition = str(when)
            found |= {(kind, subject, condition) for subject in subjects}
    return found


def directives_in_dump(conditions):
    subject_of = {
        "variants": str,
        "dependencies": lambda text: parsed(text).name,
        "conflicts": lambda text: str(parsed(text)),
    }
    return {
        (kind, subject_of[kind](each["spec"]), condition_of(tuple(each["when"])))
        for kind, directives in conditions.items()
        for each in directives
    }


def main(program):
    repository = spack.repo.PATH.get_repo("builtin")
    command = [program, "dump", "--no-cache", "--conditions", repository.root]
    counts = Counter()
    for line in subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.splitlines():
        dumped = json.loads(line)
        name = dumped["name"]
        try:
            package = repository.get_pkg_class(name)(Spec(name))
            keys = differing_keys(package, dumped)
            theirs, ours = directives_in_spack(package), directives_in_dump(dumped["conditions"])
        except Exception as error:
            print(f"{name}: not compared, since Spack raises {error!r}")
            continue
        counts["packages"] += 1
        counts["packages with the same facts"] += not keys
        counts["packages with the same directives"] += theirs == ours
        counts["directives in Spack"] += len(theirs)
        counts["directives in both"] += len(theirs & ours)
        if keys or theirs != ours:
            unknown = dumped["unknown"] + dumped.get("also_unknown", [])
            print(f"{name}: differs in {keys}, marked unknown: {unknown}")
            print(
                f"  only Spack: {list(theirs - ours)[:2]}\n  only ours: {list(ours - theirs)[:2]}"
            )
    for label, count in counts.items():
        print(f"{count:8} {label}")


if __name__ == "__main__":
    main(sys.argv[1])
