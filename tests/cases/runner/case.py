"""Reads a case: a head of comments, then the files of a small repository."""

import hashlib
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from . import recipes

CASES = Path(__file__).resolve().parents[1]

SECTION = re.compile(r"^-- (.+) --\n", re.MULTILINE)
SETTING = re.compile(r"# (options|dialects|builtin): (.*)")
DIGEST = re.compile(r"<(md5|sha1|sha224|sha256|sha384|sha512) ([\w.-]+)>")
BYTES = re.compile(r"<bytes ([0-9a-f ]+)>")
REPEAT = re.compile(r"<(\d+) times ([^>]*)>")


class Failure(Exception):
    """A case is malformed, or spacklint did what no snapshot may record."""


@dataclass
class Link:
    target: str


def decode(data):
    return data.decode("utf-8", "surrogateescape")


def encode(text):
    return text.encode("utf-8", "surrogateescape")


def expand(text):
    """Fills in what is too long or too odd to write out in a case."""
    text = DIGEST.sub(lambda m: hashlib.new(m[1], m[2].encode()).hexdigest(), text)
    text = REPEAT.sub(lambda m: m[2].replace("\\n", "\n") * int(m[1]), text)
    return BYTES.sub(lambda m: decode(bytes.fromhex(m[1])), text)


class Case:
    def __init__(self, path):
        self.path = path
        self.folder = path.parent.name
        self.name = f"{self.folder}/{path.stem}"
        head, *parts = SECTION.split(path.read_text(encoding="utf-8"))
        self.sections = list(zip(parts[::2], parts[1::2]))
        lines = head.strip().splitlines()
        if not lines or SETTING.match(lines[0]) or not all(x.startswith("#") for x in lines):
            raise Failure("a case begins with comments, the first of which says what it shows")
        settings = dict(m.groups() for m in map(SETTING.match, lines) if m)
        self.options = shlex.split(settings.get("options", ""))
        self.dialects = settings.get("dialects", "current").replace(",", " ").split()
        self.has_builtin = settings.get("builtin") != "no"
        self.has_current_builtin = settings.get("builtin") == "current"
        if not set(self.dialects) <= set(recipes.DIALECTS):
            raise Failure(f"the dialects are {', '.join(recipes.DIALECTS)}")

    @property
    def is_near_miss(self):
        return self.path.stem.startswith("ok-")

    def files(self, dialect):
        """The text, or the Link, at each path of the repository. A folder's path ends in /."""
        files = {"repo.yaml": recipes.repo_yaml(dialect)}
        for heading, body in self.sections:
            body = body.rstrip("\n") + "\n" if body.strip() else ""
            if heading.startswith("recipe "):
                heading, body = recipes.from_class_body(heading, body, dialect)
            path, arrow, target = heading.partition(" -> ")
            files[path] = Link(target) if arrow else expand(body)
        return files


def write_repository(files, folder):
    """Writes `files` below `folder`, where API 2 wants them, and returns the repository's root."""
    namespace = re.search(r"namespace: *(\w+)", files["repo.yaml"])
    root = folder / "spack_repo" / (namespace[1] if namespace else "demo")
    root.mkdir(parents=True)
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            path.symlink_to(content.target)
        elif name.endswith("/"):
            path.mkdir()
        else:
            path.write_bytes(encode(content))
            if content.startswith(("\x7fELF", "#!")):
                path.chmod(0o755)
    return root
