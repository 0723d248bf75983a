"""The table of Spack's API by release."""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import spack_api_corrections as corrections

HEADER = """\
# Spack's API by release, from tools/renew_tables.py. lint/api/table.h explains the fields.
# [OWNER] RELEASES
# KIND RELEASES NAME(PARAMETERS)... -> TYPE = VALUE"""
PYTHON_CLASSES = "NoneType bool dict float int list object set str tuple".split()
OPERATORS = re.compile(
    r"__([ri]?(add|and|floordiv|mod|mul|or|sub|truediv)|[gl][et]|(del|get|set)item"
    r"|bool|call|contains|enter|exit|fspath|getattr|init|int|iter|len|neg)__"
)
SPACKS_OWN = re.compile(r"(spack|spack_repo|llnl|archspec)\.")
DETAILED_ROW = re.compile(r"([^\s(]+)(?:\((.*?)\))?(?: -> (\S+))?(?: = (.*))?")
RELEASES_ROW = "# Releases: "


class Form(NamedTuple):
    kind: str
    parameters: str | None = None
    type: str = ""
    value: str = ""


Owners = dict[str, dict[str, Form]]


def by_owner_and_name(text: str) -> dict[tuple[str, str], str]:
    rows = [line.split() for line in text.strip().splitlines()]
    return {(owner, name): what.strip("-") for owner, what, *names in rows for name in names}


TYPES = by_owner_and_name(corrections.TYPES)
PARAMETERS = by_owner_and_name(corrections.PARAMETERS)


def short_name(full_name: str) -> str:
    return corrections.RENAMED.get(full_name, full_name.rpartition(".")[2])


class Reader:
    """Turns what the probe saw of one Spack, or of Python, into forms."""

    def __init__(self, seen: Any) -> None:
        self.seen = seen
        self.is_python = "release" not in seen
        self.classes = self.chosen_classes()
        own_types = corrections.TYPES_OF_RELEASE.get(seen.get("release"), "")
        self.types = TYPES | by_owner_and_name(own_types)

    def chosen_classes(self) -> dict[str, str]:
        """The full name of each class of the table, by its short name."""
        if self.is_python:
            return {name: f"builtins.{name}" for name in PYTHON_CLASSES}
        offered = [self.seen["scopes"]["recipe:implicit"], self.seen["scopes"]["spack:*"]]
        offered.append(self.seen["scopes"]["spack.package:*"])
        offered += [names for m, names in self.seen["modules"].items() if ".build_systems." in m]
        wanted = [e["type"] for names in offered for e in names.values() if e["kind"] == "class"]
        wanted += [
            name for name in self.spacks_classes() if short_name(name) in corrections.CLASSES
        ]
        chosen: dict[str, str] = {}
        for name in wanted:
            if SPACKS_OWN.match(name) and name in self.seen["classes"]:
                if chosen.setdefault(short_name(name), name) == name:
                    wanted += self.seen["classes"][name]["bases"]
        return chosen

    def spacks_classes(self) -> list[str]:
        return sorted(name for name in self.seen["classes"] if SPACKS_OWN.match(name))

    def type_of(self, annotation: str) -> str:
        text = re.sub(r"ForwardRef\(|'\)|['\" ]|\b[\w.]+\.(?=\w)", "", annotation)
        if found := re.fullmatch(r"Optional\[(.*)\]|Union\[(.*),NoneType\]|(.*)\|None", text):
            inner = self.type_of(found[found.lastindex or 0])
            return inner and inner + "?"
        if re.fullmatch(r"\w+\[[^\[]*\][,|].*", text):
            return ""  # The alternatives of a union.
        if found := re.fullmatch(r"([Ll]ist|[Dd]ict|[Ss]et|[Tt]uple)(?:\[(.*)\])?", text):
            item = self.type_of(found[2] or "") if found[1].lower() == "list" else ""
            return f"list[{item}]" if item.isalpha() else found[1].lower()
        if text in ("None", "NoneType"):
            return "None"
        return text if text in PYTHON_CLASSES and text != "object" or text in self.classes else ""

    def parameters(self, seen: Any) -> str | None:
        if seen.get("parameters") is None:
            return None
        return ",".join(
            name + (f":{t}" if (t := self.type_of(annotation)) else "") + "=" * has_default
            for name, annotation, has_default in seen["parameters"]
        )

    def form(self, owner: str, name: str, seen: Any, is_detailed: bool = True) -> Form:
        kind = seen["kind"]
        if kind == "module":
            module = "os.path" if seen["module"] == "posixpath" else seen["module"]
            return Form(kind, type="" if module == name else module)
        if kind == "class":
            known = short_name(seen["type"])
            is_known = known in self.classes and (self.is_python or SPACKS_OWN.match(seen["type"]))
            parameters = self.parameters(seen) if is_detailed else None
            return Form(kind, parameters, known if is_known else "")
        if not is_detailed:
            return Form(kind)
        is_member = owner in self.classes
        # A subclass may give a class attribute a value of any type.
        type_ = self.type_of(seen.get("type") or ("" if is_member else seen.get("instance", "")))
        if type_ == "None" and kind == "attribute":
            type_ = ""
        if not is_member and not self.is_python:
            type_ = TYPES.get(("*", name), type_)
        value = " ".join(seen.get("words", ())) if name in corrections.FACTS else ""
        parameters = PARAMETERS.get((owner, name), self.parameters(seen))
        return Form(kind, parameters, self.types.get((owner, name), type_), value)

    def class_members(self, full_name: str) -> tuple[dict[str, Any], list[str]]:
        """A class's members and bases. The members of bases outside the table count as its own."""
        seen = self.seen["classes"][full_name]
        members, bases = dict(seen["members"]), []
        for base in seen["bases"]:
            name = short_name(base)
            if self.classes.get(name) == base or name in PYTHON_CLASSES:
                bases += [name] * (name != "object")
            else:
                inherited, further = self.class_members(base)
                members = inherited | members
                bases += further
        return members, bases

    def class_forms(self, owner: str) -> dict[str, Form]:
        members, bases = self.class_members(self.classes[owner])
        for name in self.spacks_classes():
            if short_name(name) in corrections.STAND_INS.get(owner, ()):
                members = self.class_members(name)[0] | members
        for name in corrections.EXTRA_MEMBERS.get(owner, "").split():
            members.setdefault(name, {"kind": "attribute"})
        forms = {
            name: self.form(owner, name, seen)
            for name, seen in members.items()
            if not re.match("__|_abc_", name) or OPERATORS.fullmatch(name) and owner != "object"
        }
        if bases:
            forms["__bases__"] = Form("attribute", value=" ".join(bases))
        return forms

    def module_forms(self, owner: str, names: dict[str, Any]) -> dict[str, Form]:
        is_detailed = (
            self.is_python
            or ":" in owner
            or bool(re.fullmatch(corrections.DETAILED_MODULES, owner))
        )
        forms = {
            name: self.form(owner, name, seen, is_detailed)
            for name, seen in names.items()
            if not name.startswith("__") or name in ("__getattr__", "__version__")
            # A submodule is an owner of its own.
            if self.is_python or seen.get("module") != f"{owner}.{name}"
            if not (self.is_python and name.startswith("_") and name != "_exit")
        }
        if owner in self.seen.get("deprecated", ()):
            forms["__deprecated__"] = Form("attribute")
        if exports := self.seen.get("exports", {}).get(owner):
            if owner not in ("spack", "spack.package"):
                forms["__all__"] = Form("attribute", value=" ".join(sorted(exports)))
        return forms

    def owners(self) -> Owners:
        modules = self.seen["modules"] | self.seen.get("scopes", {})
        found = {owner: self.module_forms(owner, names) for owner, names in modules.items()}
        for owner in self.seen.get("unreadable", ()):
            found[owner] = {"__getattr__": Form("function")}
        if self.is_python:
            standard = [*sys.stdlib_module_names, *corrections.OTHER_STANDARD_MODULES]
            found["python:modules"] = {name: Form("module") for name in standard}
        else:
            for name in corrections.SET_BY_NAME:
                form = Form("attribute", type=TYPES.get(("*", name), ""))
                found["recipe:dependencies"][name] = form
        return found | {owner: self.class_forms(owner) for owner in self.classes}


def release_ranges(indices: list[int], releases: list[str]) -> str:
    """The newest release leaves a range open, so that adding a release changes few rows."""
    ranges = []
    for first in (i for i in indices if i - 1 not in indices):
        last = next(i for i in range(first, len(releases)) if i + 1 not in indices)
        low = releases[first] if first else ""
        high = releases[last] if last + 1 < len(releases) else ""
        ranges.append(low if low == high != "" else f"{low}:{high}")
    return ",".join(ranges)


def rows(forms: dict[tuple[str, Form], list[int]], releases: list[str]) -> Iterator[str]:
    """A row for each form. Names of which only the kind is known share rows."""
    bare = defaultdict(list)
    for (name, form), indices in sorted(forms.items(), key=lambda item: (item[0][0], item[1])):
        start = f"{form.kind} {release_ranges(indices, releases)}"
        if form == Form(form.kind):
            bare[start].append(name)
            continue
        parameters = "" if form.parameters is None else f"({form.parameters})"
        ending = (form.type and f" -> {form.type}") + (form.value and f" = {form.value}")
        yield f"{start} {name}{parameters}{ending}"
    for start, names in sorted(bare.items()):
        for first in range(0, len(names), 8):
            yield " ".join([start, *names[first : first + 8]])


def releases_in(ranges: str, releases: list[str]) -> Iterator[str]:
    for part in ranges.split(","):
        low, high = part.split(":") if ":" in part else (part, part)
        yield from releases[
            releases.index(low or releases[0]) : releases.index(high or releases[-1]) + 1
        ]


def read_table(text: str) -> dict[str, Owners]:
    """The owners of each release."""
    lines = text.splitlines()
    releases = next(line for line in lines if line.startswith(RELEASES_ROW)).split()[2:]
    found: dict[str, Owners] = {release: {} for release in releases}
    owner = ""
    for line in lines:
        if line.startswith("["):
            owner, ranges = line[1:].split("] ")
            for release in releases_in(ranges, releases):
                found[release][owner] = {}
        elif not line.startswith("#"):
            kind, ranges, rest = line.split(" ", 2)
            if row := DETAILED_ROW.fullmatch(rest):
                forms = {row[1]: Form(kind, row[2], row[3] or "", row[4] or "")}
            else:
                forms = dict.fromkeys(rest.split(), Form(kind))
            for release in releases_in(ranges, releases):
                found[release][owner].update(forms)
    return found


def in_order(release: str) -> list[int]:
    return [int(number) for number in release.split(".")]


def table(by_release: dict[str, Owners]) -> Iterator[str]:
    releases = sorted(by_release, key=in_order)
    present = defaultdict(list)
    forms: dict[str, dict[tuple[str, Form], list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, release in enumerate(releases):
        for owner, names in by_release[release].items():
            present[owner].append(index)
            for name, form in names.items():
                forms[owner][name, form].append(index)
    yield HEADER
    yield RELEASES_ROW + " ".join(releases)
    for owner in sorted(present):
        yield f"[{owner}] {release_ranges(present[owner], releases)}"
        yield from rows(forms[owner], releases)


def renewed(text: str, spack: Any, python: Any) -> str:
    """The table `text`, with what the probe saw of one Spack in the place of that release."""
    by_release = read_table(text)
    common = Reader(python).owners()
    # The rows of Python's own names are those of 3.12, so another Python leaves them as they are.
    if sys.version_info[:2] != (3, 12):
        common = {owner: next(iter(by_release.values()))[owner] for owner in common}
    by_release[spack["release"]] = Reader(spack).owners()
    lines = table({release: owners | common for release, owners in by_release.items()})
    return "\n".join(lines) + "\n"
