"""Renders the case of a rule of `outdated` or `bump`, in which `<url>` is a server on loopback.

The files below upstream/NAME-VERSION/ are the archive <url>/files/NAME-VERSION.tar, whose sha256 is
`<digest NAME-VERSION>`, and <url>/files/ lists those archives.
"""

import hashlib
import re

from . import fixes, site
from .case import Failure, decode
from .source_cases import archive_of

COMMANDS = {"releases": "outdated", "bump": "bump"}


def render(program, case, dialect):
    files = case.files(dialect)
    trees = {}
    for path in [path for path in files if path.startswith("upstream/")]:
        _, release, name = path.split("/", 2)
        trees.setdefault(release, {})[name] = files.pop(path)
    archives = {release: archive_of(release, members) for release, members in trees.items()}
    served = {f"site/files/{release}.tar": decode(data) for release, data in archives.items()}
    served["site/files/"] = "".join(f'<a href="{release}.tar">x</a>' for release in archives)

    def digest(match):
        return hashlib.sha256(archives[match[1]]).hexdigest()

    files = {path: re.sub(r"<digest ([\w.-]+)>", digest, text) for path, text in files.items()}
    command = [COMMANDS[program.topics[case.folder]], "packages/demo", "--allow-private"]
    # The stand-in for the builtin repository has its URLs at this host.
    command += ["--retries", "0", "--skip-host", "demo.test"]
    if any("://" in text for text in files.values()):
        raise Failure("a case that fetches may name no other server than <url>")
    with site.serving() as server:
        host = f"127.0.0.1:{server.server_port}"
        files = {path: text.replace("<url>", f"http://{host}") for path, text in files.items()}
        served |= {path: files.pop(path) for path in list(files) if path.startswith("site/")}
        server.files = served
        root = program.write(files)
        done, findings = program.findings(case, command, root, statuses=(0, 1, 2))
    text = f"{done.stdout or 'No findings.'}\nExit status {done.returncode}.\n\n"
    text += fixes.changes_on_disk(files, root)
    # A port that the system picks has five digits, so the columns stay the same.
    return text.replace(host, "127.0.0.1:PORT_"), any(f["rule"] == case.folder for f in findings)
