"""Shows each fix as a diff, and checks that it mends what it was offered for."""

import ast
import difflib
import warnings

from .case import Failure, decode, encode


def offset_of(text, line, column):
    # Columns do not count a byte order mark.
    start = 1 if line == 1 and text.startswith("\ufeff") else 0
    return start + sum(len(before) + 1 for before in text.split("\n")[: line - 1]) + column - 1


def span_of(text, place):
    begin = offset_of(text, place["line"], place["column"])
    return begin, offset_of(text, place["end_line"], place["end_column"])


def parse(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(encode(text))


def require_python(path, text):
    if not path.endswith(".py"):
        return
    try:
        parse(text)
    except SyntaxError as error:
        raise Failure(f"after a fix, {path} is not Python: {error}") from None


def diff_of(heading, before, after):
    lines = difflib.unified_diff(before.split("\n"), after.split("\n"), n=0)
    changed = [line.replace("\r", "\\r") for line in list(lines)[2:] if line[0] != "@"]
    return "\n".join([heading, *changed, "", ""])


def changes_on_disk(files, root):
    """What a command has itself written to the recipes, as `checksum migrate` does."""
    text = ""
    for path, before in files.items():
        if path.endswith(".py") and isinstance(before, str):
            after = decode((root / path).read_bytes())
            text += diff_of(f"rewrote {path}", before, after) if after != before else ""
    return text


class FixedFile:
    """A finding's file with that finding's fix alone applied."""

    def __init__(self, finding, files):
        self.finding = finding
        self.path = finding["path"]
        self.before = self.after = files[self.path]
        self.begin, self.end = span_of(self.before, finding)
        if any(edit["path"] != self.path for edit in finding["fix"]["edits"]):
            raise Failure(f"a fix for {self.path} edits another file")
        edits = [(*span_of(self.before, edit), edit["text"]) for edit in finding["fix"]["edits"]]
        for begin, end, text in sorted(edits, reverse=True):
            self.after = self.after[:begin] + text + self.after[end:]
            growth = len(text) - (end - begin)
            if begin < self.begin:
                self.begin = max(self.begin + growth, begin)
            if begin < self.end:
                self.end = max(self.end + growth, begin + len(text))

    def diff(self):
        kind = self.finding["fix"]["applicability"]
        place = "{path}:{line}:{column}".format(**self.finding)
        return diff_of(f"{kind} fix for {place}", self.before, self.after)

    def is_still_at_fault(self, other):
        if other["rule"] != self.finding["rule"]:
            return False
        begin, end = span_of(self.after, other)
        return max(begin, self.begin) < min(end, self.end)


def check_each_alone(program, case, arguments, files, fixed_files):
    roots = [program.write({**files, fixed.path: fixed.after}) for fixed in fixed_files]
    _, left = program.findings(case, [*arguments, *roots], roots[0])
    for root, fixed in zip(roots, fixed_files):
        require_python(fixed.path, fixed.after)
        # Other faults may be reported at the same place, and have fixes of their own.
        siblings = {each.finding["message"] for each in fixed_files} - {fixed.finding["message"]}
        for other in [each for each in left if each["message"] not in siblings]:
            if roots[0] / other["path"] == root / fixed.path and fixed.is_still_at_fault(other):
                raise Failure(f"this fix leaves the finding '{other['message']}':\n{fixed.diff()}")


def check_all_together(program, case, arguments, files, fixed_files):
    root = program.write(files)
    _, left = program.findings(case, [*arguments, "--fix", "--unsafe-fixes"], root)
    for other in left:
        if other["fix"]:
            raise Failure(f"--fix does not mend '{other['message']}'")
    for path in {fixed.path for fixed in fixed_files}:
        text = decode((root / path).read_bytes())
        require_python(path, text)
        if text == files[path]:
            raise Failure(f"--fix leaves {path} as it was")


def checked_diffs(program, case, arguments, files, findings):
    fixed_files = [FixedFile(finding, files) for finding in findings if finding["fix"]]
    if fixed_files and not program.is_quick:
        check_each_alone(program, case, arguments, files, fixed_files)
        check_all_together(program, case, arguments, files, fixed_files)
    return "".join(fixed.diff() for fixed in fixed_files)
