"""Renders the case of a rule: its findings, and then its fixes."""

from . import fixes

NOT_CHECKED = "not-checked"


def render_command(program, case, command, files):
    """The snapshot's text, and whether the rule that names the case's folder reported anything."""
    arguments = [*command, "--select", case.folder]
    if case.folder != NOT_CHECKED:
        arguments += ["--ignore", NOT_CHECKED]
    root = program.write(files)
    done, findings = program.findings(case, arguments, root)
    text = done.stdout or "No findings.\n\n"
    # A case may be silent only because something was not judged. Its snapshot shows that.
    _, heading, account = done.stderr.partition("Not checked:\n")
    if heading and case.folder != NOT_CHECKED:
        text += heading + account + "\n"
    text += fixes.checked_diffs(program, case, arguments, files, findings)
    text += fixes.changes_on_disk(files, root)
    return text, any(finding["rule"] == case.folder for finding in findings)


def render(program, case, dialect):
    return render_command(program, case, ["check", "--no-fold"], case.files(dialect))
