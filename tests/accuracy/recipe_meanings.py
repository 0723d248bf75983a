"""Prints what a real Spack takes some recipes to mean, for each of their versions, as JSON.

    spack python recipe_meanings.py REPOSITORY PACKAGE...

reviews.py runs this. A package that Spack cannot load, or that does not exist, is left out.
"""

import json
import sys

import spack.fetch_strategy
import spack.package_base
import spack.repo
import spack.spec
import spack.version


def holding(table, version):
    """The entries whose condition allows `version`, each with the rest of that condition."""
    for when, entry in table.items():
        if when.versions.intersects(spack.version.VersionList([version])):
            rest = when.copy()
            rest.versions = spack.version.VersionList([":"])
            yield str(rest), entry


def source_of(package, version):
    fetcher = spack.fetch_strategy.for_package_version(package, version)
    keys = ("url", "digest", "commit", "tag", "branch", "submodules", "expand_archive")
    values = [getattr(fetcher, key, None) for key in keys]
    return [value.__name__ if callable(value) else str(value) for value in values]


def dependencies_of(cls, version):
    # Spack joins the lines on one package that have one condition, so these are joined as well.
    specs, types = {}, {}
    for rest, named in holding(cls.dependencies, version):
        for name, dependency in named.items():
            specs.setdefault((name, rest), []).append(dependency.spec)
            types[name, rest] = types.get((name, rest), 0) | dependency.depflag
    for key, several in specs.items():
        joined = several[0].copy()
        for spec in several[1:]:
            if joined.intersects(spec):
                joined.constrain(spec)
        yield f"{joined} {types[key]} when {key[1]}"


def conflicts_of(cls, version):
    for rest, conflicts in holding(cls.conflicts, version):
        for remainder, _ in holding(dict(conflicts), version):
            yield f"{remainder} when {rest}"


def values_of(variant):
    # An object that is printed with its address would differ from run to run.
    return None if variant.values is None else sorted(str(value) for value in variant.values)


def meaning_of(cls, package, version):
    def each(table, describe):
        pairs = holding(table, version)
        return [f"{describe(one)} when {rest}" for rest, several in pairs for one in several]

    variants = [
        f"{name} {variant.default} {variant.multi} {values_of(variant)} when {rest}"
        for rest, named in holding(cls.variants, version)
        for name, variant in named.items()
    ]
    lists = {
        "dependency": dependencies_of(cls, version),
        "conflict": conflicts_of(cls, version),
        "variant": variants,
        "requirement": each(cls.requirements, lambda one: [*map(str, one[0]), one[1]]),
        "virtual": each(cls.provided, str),
        "patch": each(cls.patches, lambda patch: (patch.sha256, patch.level, patch.working_dir)),
        "resource": each(cls.resources, lambda one: (one.name, str(one.fetcher), one.placement)),
    }
    return {
        **{kind: sorted(set(entries)) for kind, entries in lists.items()},
        "source": source_of(package, version),
        "deprecation": bool(cls.versions[version].get("deprecated")),
    }


def main(root, *names):
    found = {}
    with spack.repo.use_repositories(root, override=True) as repositories:
        for name in names:
            if not repositories.exists(name):
                continue
            try:
                cls = repositories.get_pkg_class(name)
                package = cls(spack.spec.Spec(name))
                versions = {str(each): meaning_of(cls, package, each) for each in cls.versions}
                default = spack.package_base.preferred_version(package) if versions else None
                found[name] = {"versions": versions, "default": str(default)}
            except Exception as error:
                print(f"{name} is left out: {error!r}", file=sys.stderr)
    print(json.dumps(found))


main(*sys.argv[1:])
