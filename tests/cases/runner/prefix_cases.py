"""Renders the case of a rule of `prefix`. The first node of its `spec` is the package to check."""

from . import installs, rule_cases


def render(program, case, dialect):
    prefix, files = installs.installed(case.files(dialect))
    return rule_cases.render_command(program, case, ["prefix", prefix], files)
