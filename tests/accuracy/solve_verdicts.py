"""Run by `spack python`: concretizes specs, and appends a line of JSON for each to OUTPUT.

    spack python solve_verdicts.py QUESTIONS OUTPUT

QUESTIONS has a line of JSON for each: a `spec`, and perhaps a `repository` to put on top, or
`deprecated`, or `settings` and `more` roots for an environment. Those that OUTPUT already answers
are passed over, so a run can be taken up again.
"""

import contextlib
import json
import os
import sys
import tempfile
import time
import warnings
from pathlib import Path

import spack.concretize
import spack.config
import spack.repo
import spack.spec


def refusal_of(question):
    """None if Spack concretizes it."""
    with contextlib.ExitStack() as stack:
        if "repository" in question:
            stack.enter_context(spack.repo.use_repositories(question["repository"], override=False))
        allowed = question.get("deprecated", False)
        stack.enter_context(spack.config.override("config:deprecated", allowed))
        # Spack takes a count of `max_dupes` for a number only if it comes from a file.
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        for section, content in question.get("settings", {}).items():
            Path(folder, f"{section}.yaml").write_text(json.dumps({section: content}))
        scope = spack.config.DirectoryConfigScope("site", folder)
        stack.enter_context(spack.config.override(scope))
        roots = [spack.spec.Spec(text) for text in (question["spec"], *question.get("more", []))]
        try:
            if len(roots) > 1:
                spack.concretize.concretize_together([(root, None) for root in roots])
            else:
                spack.concretize.concretize_one(roots[0])
        except Exception as error:
            return f"{type(error).__name__}: {str(error)[:300]}"
    return None


questions, output = map(Path, sys.argv[1:])
warnings.simplefilter("ignore")
# Spack asks a version's git server for its commit when it concretizes.
os.environ["GIT_ALLOW_PROTOCOL"] = "file"
output.touch()
answered = [json.loads(line)["question"] for line in output.read_text().splitlines()]
for line in questions.read_text().splitlines():
    question = json.loads(line)
    if question in answered:
        continue
    start = time.process_time()
    answer = {"question": question, "refusal": refusal_of(question)}
    with output.open("a") as file:
        print(json.dumps({**answer, "seconds": round(time.process_time() - start, 2)}), file=file)
