"""Rewrites Python without changing its meaning: comments, blank lines, line breaks and quotes."""

import ast
import io
import re
import tokenize

from .fixes import parse

# What a search of raw text might take for code. NAME becomes one of the file's own words.
REMARKS = [
    "NAME",
    "self.NAME = NAME",
    "def NAME(",
    "module.NAME",
    'provides("NAME")',
    "from spack_repo.demo.packages.NAME.package import *",
    "except NameError, KeyError, Exception:",
    "with when(",
    '"".join(',
    "self.package_dir, __file__",
    "from spack import *",
    '{%s} >> """ \\',
]

STRING = re.compile(r"([A-Za-z]*)('''|\"\"\"|'|\")(.*)\2", re.DOTALL)
LAYOUT = (tokenize.COMMENT, tokenize.NL, tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT)


def tokens_of(text):
    """Each token's kind, and where it begins and ends. An f-string is one token in any Python."""
    starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text)]
    open_strings = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        begin, end = (starts[row - 1] + column for row, column in (token.start, token.end))
        name = tokenize.tok_name[token.type]
        if name == "FSTRING_START":
            open_strings.append(begin)
        elif name == "FSTRING_END":
            begin = open_strings.pop()
        if not open_strings:
            yield tokenize.STRING if name == "FSTRING_END" else token.type, begin, end


def position_in_code(text, offset):
    """How many tokens of code end at or before `offset`. Restyling does not change that."""
    return sum(kind not in LAYOUT and begin < end <= offset for kind, begin, end in tokens_of(text))


def requoted(literal, random):
    prefix, _, content = STRING.fullmatch(literal).groups()
    if re.search(r"['\"\n]", content) or not content:
        return literal
    quote = random.choice(["'", '"'])
    return prefix + quote + content + quote


def restyled(text, random, words=()):
    """`text` in another style. Comments may hold its own words, or any of `words`."""
    words = sorted({*re.findall(r"[A-Za-z_]\w+", text), *words})

    def comment():
        remarks = random.sample(REMARKS, 2)
        return "# " + " ".join(each.replace("NAME", random.choice(words)) for each in remarks)

    def line_break():
        return random.choice(["\n", "\n\n", f"  {comment()}\n", f"\n{comment()}\n"])

    pieces = []
    copied = depth = 0
    follows_comment = False
    for kind, begin, end in tokens_of(text):
        token = text[begin:end]
        if not token.strip(" \t"):
            continue
        gap, copied = text[copied:begin], end
        ends_line = kind in (tokenize.NEWLINE, tokenize.NL)
        # A suppression is about the line that it stands on, so its line stays as it is.
        line = text[text.rfind("\n", 0, begin) + 1 :].partition("\n")[0]
        is_free = "spacklint:" not in line and "\\" not in gap
        if is_free and ends_line and not follows_comment and random.random() < 0.5:
            token = line_break()
        elif is_free and depth > 0 and kind not in LAYOUT and random.random() < 0.2:
            gap += line_break() + " " * random.randrange(12)
        if kind == tokenize.STRING:
            token = requoted(token, random)
        elif kind == tokenize.OP:
            depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        follows_comment = kind == tokenize.COMMENT
        pieces += [gap, token]
    # Each word at least once, so that a search for any of them shows with every seed.
    closing = [f"\n# {each.replace('NAME', word)}" for each in REMARKS[1:4] for word in words]
    result = "".join(pieces) + text[copied:] + "".join(closing) + "\n"
    assert ast.dump(parse(result)) == ast.dump(parse(text)), result
    return result
