"""Renders a case of the evaluator: what `dump --conditions` says, one fact on a line."""

import json

KINDS = {"variants": "variant", "dependencies": "depends_on", "conflicts": "conflicts"}
SHOWN_OTHERWISE = {"name", "path", "versions", "variants", "dependencies", "conditions"}


def lines_of(package):
    for version, source in package["versions"].items():
        checksum = source["checksum"] and source["checksum"][:8]
        yield " ".join(filter(None, ["version", version, source["url"], checksum]))
    for key, directive in KINDS.items():
        for each in package["conditions"][key]:
            parts = ["<unknown>" if part is None else part for part in each["when"]]
            yield f"{directive} {each['spec']}" + ("  when " + " & ".join(parts) if parts else "")
    for key, value in package.items():
        if value and key not in SHOWN_OTHERWISE:
            yield f"{key}: {', '.join(value) if isinstance(value, list) else value}"


def render(program, case, dialect):
    done = program.run_case(case, ["dump", "--conditions"], program.write(case.files(dialect)))
    text = ""
    for package in map(json.loads, done.stdout.splitlines()):
        text += "\n  ".join([package["name"], *lines_of(package)]) + "\n\n"
    return text
