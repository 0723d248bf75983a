"""A small client of the Language Server Protocol, for tests and benchmarks."""

import json
import os
import subprocess
from pathlib import Path

CAPABILITIES = {
    "textDocument": {
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
            "isPreferredSupport": True,
        },
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "rename": {"prepareSupport": True},
    }
}


def position_of(text, offset):
    before = text[:offset]
    column = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
    return {"line": before.count("\n"), "character": column}


def offset_of(text, position):
    lines = text.split("\n")
    start = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
    return sum(len(line) + 1 for line in lines[: position["line"]]) + len(start.decode("utf-16-le"))


def covered(text, span):
    return text[offset_of(text, span["start"]) : offset_of(text, span["end"])]


def edited(text, edits):
    spans = [
        (offset_of(text, e["range"]["start"]), offset_of(text, e["range"]["end"]), e["newText"])
        for e in edits
    ]
    for begin, end, new in sorted(spans, reverse=True):
        text = text[:begin] + new + text[end:]
    return text


class Client:
    def __init__(self, spacklint, *arguments):
        self.process = subprocess.Popen(
            [spacklint, "server", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "SPACK_DISABLE_LOCAL_CONFIG": "1"},
        )
        self.last_id = 0
        self.texts, self.versions = {}, {}
        self.published, self.warnings, self.offers = {}, [], {}

    def send_bytes(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    @staticmethod
    def framed(message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)

    def notify(self, method, **params):
        self.send_bytes(self.framed({"method": method, "params": params}))

    def receive(self):
        length = int(self.process.stdout.readline().partition(b":")[2])
        self.process.stdout.readline()
        message = json.loads(self.process.stdout.read(length))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        if message.get("method") == "window/showMessage":
            self.warnings.append(message["params"]["message"])
        return message

    def response(self):
        while "id" not in (message := self.receive()):
            pass
        return message

    def request(self, method, **params):
        """The result, or the error."""
        self.last_id += 1
        self.send_bytes(self.framed({"id": self.last_id, "method": method, "params": params}))
        message = self.response()
        return message.get("error") or message["result"]

    def start(self, capabilities=CAPABILITIES, **more):
        self.offers = self.request("initialize", capabilities=capabilities, **more)["capabilities"]
        self.notify("initialized")
        return self

    def stop(self):
        """The exit status."""
        self.notify("exit")
        self.process.communicate()
        return self.process.returncode

    def open(self, path, text=None):
        self.texts[path] = Path(path).read_bytes().decode() if text is None else text
        self.versions[path] = self.versions.get(path, 0) + 1
        item = {"uri": path.as_uri(), "version": self.versions[path], "text": self.texts[path]}
        self.notify("textDocument/didOpen", textDocument=item)

    def edit(self, path, begin, end, new):
        text = self.texts[path]
        span = {"start": position_of(text, begin), "end": position_of(text, end)}
        self.texts[path] = text[:begin] + new + text[end:]
        self.versions[path] += 1
        item = {"uri": path.as_uri(), "version": self.versions[path]}
        self.notify(
            "textDocument/didChange",
            textDocument=item,
            contentChanges=[{"range": span, "text": new}],
        )

    def replace(self, path, old, new):
        begin = self.texts[path].index(old)
        self.edit(path, begin, begin + len(old), new)

    def save(self, path):
        path.write_bytes(self.texts[path].encode())
        self.notify("textDocument/didSave", textDocument={"uri": path.as_uri()})

    def wait_for(self, path, holds):
        """The first diagnostics for the file's present text for which `holds` does."""
        while True:
            known = self.published.get(path.as_uri())
            if (
                known
                and known.get("version") == self.versions.get(path)
                and holds(known["diagnostics"])
            ):
                return known["diagnostics"]
            self.receive()

    def diagnostics(self, path):
        return self.wait_for(path, lambda _: True)

    def ask(self, method, path, offset, **more):
        position = position_of(self.texts[path], offset)
        return self.request(
            f"textDocument/{method}", textDocument={"uri": path.as_uri()}, position=position, **more
        )
