"""Renders the case of a rule of `urls` or `checksum`, in which `<url>` is a server on loopback."""

from . import rule_cases, site
from .case import Failure

COMMANDS = {"urls": ["urls"], "downloads": ["checksum", "verify"]}


def render(program, case, dialect):
    command = COMMANDS[program.topics[case.folder]]
    if case.folder == "unmigrated-checksum":
        command = ["checksum", "migrate"]
    files = case.files(dialect)
    if any("://" in text for text in files.values()):
        raise Failure("a case that fetches may name no other server than <url>")
    with site.serving() as server:
        host = f"127.0.0.1:{server.server_port}"
        files = {path: text.replace("<url>", f"http://{host}") for path, text in files.items()}
        server.files = {path: files.pop(path) for path in list(files) if path.startswith("site/")}
        if "site/https" in server.files:
            server.offer_tls(program.certificate)
        command = [*command, "--allow-private", "--retries", "0"]
        text, reported = rule_cases.render_command(program, case, command, files)
    # A port that the system picks has five digits, so the columns stay the same.
    return text.replace(host, "127.0.0.1:PORT_"), reported
