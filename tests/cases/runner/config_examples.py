"""Tries the manual's examples of the topic `config`."""

import re
import textwrap

from . import recipes

EXAMPLES = re.compile(r"```yaml\n# Wrong\n(.*)\n# Right\n(.*)```", re.DOTALL)


def rules_reporting(program, example):
    environment = "spack:\n" + textwrap.indent(example, "  ")
    root = program.write({"repo.yaml": recipes.repo_yaml("current"), "spack.yaml": environment})
    options = ["--no-cache", "--output-format", "concise", "--repo", program.builtin]
    return re.findall(r": \w+\[([\w-]+)\]", program.run(["check", *options], root).stdout)


def run(program):
    failures = []
    for rule in [rule for rule, topic in program.topics.items() if topic == "config"]:
        if examples := EXAMPLES.search(program.run(["rule", rule], program.scratch).stdout):
            wrong, right = (rules_reporting(program, text) for text in examples.groups())
            if rule not in wrong or right:
                failures.append(f"{rule}: the wrong example gets {wrong}, the right one {right}")
    return failures
