"""Renders the case of a rule of `source`. The files below upstream/VERSION/ are its archive."""

import hashlib
import io
import re
import tarfile

from . import rule_cases
from .case import Link, decode, encode


def archive_of(version, members):
    """Without compression or dates, so that its digest is the same everywhere."""
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(f"demo-{version}/{name}")
            if isinstance(content, Link):
                entry.type, entry.linkname, content = tarfile.SYMTYPE, content.target, ""
            entry.size = len(encode(content))
            archive.addfile(entry, io.BytesIO(encode(content)))
    return stream.getvalue()


def render(program, case, dialect):
    files = case.files(dialect)
    trees = {}
    for path in [path for path in files if path.startswith("upstream/")]:
        _, version, name = path.split("/", 2)
        trees.setdefault(version, {})[name] = files.pop(path)
    for version, members in trees.items():
        archive = archive_of(version, members)
        files[f"archives/{version}.tar"] = decode(archive)
        files["packages/demo/package.py"] = re.sub(
            rf'(?<=version\("{re.escape(version)}", sha256=")\w+',
            hashlib.sha256(archive).hexdigest(),
            files["packages/demo/package.py"],
        )
    command = ["source", "packages/demo", "--archives", "archives", "--mirror-only"]
    return rule_cases.render_command(program, case, command, files)
