"""Renders the case of a rule: its findings, and then its fixes."""

from . import fixes


def render(program, case, dialect):
    """The snapshot's text, and whether the rule that names the case's folder reported anything."""
    rule = case.path.parent.name
    arguments = ["check", "--select", rule]
    files = case.files(dialect)
    done, findings = program.findings(case, arguments, program.write(files))
    text = done.stdout or "No findings.\n\n"
    # A case may be silent only because its recipe was not understood. Its snapshot shows that.
    for line in done.stderr.splitlines():
        if line.startswith("Only partly understood"):
            text += line.split(". ")[0] + "\n\n"
    text += fixes.checked_diffs(program, case, arguments, files, findings)
    return text, any(finding["rule"] == rule for finding in findings)
