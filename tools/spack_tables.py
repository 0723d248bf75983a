"""Print the table that stands in for Spack's base classes where their sources are not at hand.

tools/renew_tables.py runs it with `spack python`, for the newest release.
"""

import importlib
import inspect
import json
import pkgutil
from collections.abc import Iterator
from typing import Any

import spack.deptypes
import spack.package_base
import spack.repo
import spack.variant

BUILD_SYSTEMS = "spack_repo.builtin.build_systems"
# Attributes whose values recipes rely on. Of the others, the table has only the names.
FLAGS = ("has_code", "manual_download")
WORD_LISTS = ("cuda_arch_values", "amdgpu_targets")


def declared(cls: type) -> Any:
    """A class on which Spack has run the directives of `cls` and its bases."""
    namespace = {"__module__": "spack_repo.builtin.packages.probe.package"}
    return type(cls)("Probe", (cls,), namespace)


def variant_line(name: str, variant: Any) -> str:
    if variant.values == (True, False):
        return f"variant({json.dumps(name)}, default={variant.default})"
    default = json.dumps(str(variant.default))
    return f"variant({json.dumps(name)}, default={default}, multi={variant.multi})"


def directives(cls: type) -> set[str]:
    """Names only: conditions and allowed values change too often to hold for every checkout."""
    if not issubclass(cls, spack.package_base.PackageBase):
        return set()
    probe = declared(cls)
    lines = {
        variant_line(name, variant)
        for group in probe.variants.values()
        for name, variant in group.items()
    }
    for group in probe.dependencies.values():
        for name, dependency in group.items():
            types = json.dumps(spack.deptypes.flag_to_tuple(dependency.depflag))
            lines.add(f"depends_on({json.dumps(name)}, type={types})")
    return lines


def class_lines(cls: type) -> Iterator[str]:
    bases = [base.__name__ for base in cls.__bases__ if base.__module__.startswith("spack")]
    yield f"class {cls.__name__}({', '.join(bases)}):"
    inherited: set[str] = set().union(*(directives(base) for base in cls.__bases__))
    yield from (f"    {line}" for line in sorted(directives(cls) - inherited))
    names = []
    for name, value in vars(cls).items():
        if name in FLAGS:
            yield f"    {name} = {value}"
        elif name in WORD_LISTS:
            yield f"    {name} = tuple({json.dumps(' '.join(value))}.split())"
        elif not name.startswith("_"):
            names.append(name)
    yield f"    members({json.dumps(' '.join(sorted(names)))})"


def base_classes() -> Iterator[str]:
    yield "# The standard base classes, from tools/spack_tables.py."
    spack.repo.PATH.get_repo("builtin")
    classes: dict[type, None] = {}
    for found in pkgutil.iter_modules(importlib.import_module(BUILD_SYSTEMS).__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"{BUILD_SYSTEMS}.{found.name}")
        for _, cls in inspect.getmembers(module, inspect.isclass):
            for ancestor in reversed(cls.__mro__):
                if ancestor.__module__.startswith(BUILD_SYSTEMS):
                    classes[ancestor] = None
    for cls in classes:
        yield from class_lines(cls)


print("\n".join(base_classes()))
