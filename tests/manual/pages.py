"""Reads the Markdown pages: their blocks of code, their links and the options that they name."""

import functools
import re
from urllib.parse import unquote

BLOCK = re.compile(
    r"^(?:<!-- test: (?P<mark>.+) -->\n)?```(?P<language>\w*)\n(?P<text>(?:.*\n)*?)```$", re.M
)
FENCED = re.compile(r"^ *```.*?^ *```$", re.M | re.S)
CODE = re.compile(r"`([^`]+)`")
LINK = re.compile(r"\]\(([^)\s]+)\)")
OPTION = re.compile(r"(?<![\w=-])--[a-z][\w-]*")


@functools.cache
def prose_of(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


@functools.cache
def anchors_of(page):
    """The anchors that GitHub and GitLab give to the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in LINK.findall(CODE.sub("", prose_of(page))):
        if re.match(r"[a-z]+:", link):
            continue
        name, _, anchor = unquote(link).partition("#")
        target = (page.parent / name).resolve() if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield link


def options_named(page):
    """The options in code that starts with an option or with `spacklint`."""
    text = page.read_text(encoding="utf-8")
    pieces = CODE.findall(prose_of(page))
    pieces += [line for block in BLOCK.finditer(text) for line in block["text"].splitlines()]
    ours = [piece for piece in pieces if piece.startswith(("--", "spacklint "))]
    return {option for piece in ours for option in OPTION.findall(piece)}
