"""The made-up projects of the guides, served on loopback by a proxy that forwards nothing.

Each project NAME has the host NAME.test, which lists and serves its archives in /files/.
"""

import contextlib
import gzip
import hashlib
import io
import re
import ssl
import subprocess
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DIGEST = re.compile(r"<(md5|sha256) of ([\w.-]+)>")


def archive_of(release, members):
    """The archive has no dates and is not really compressed, so its digest is always the same."""
    stream = io.BytesIO()
    with gzip.GzipFile(fileobj=stream, mode="w", compresslevel=0, mtime=0) as packed:
        with tarfile.open(fileobj=packed, mode="w|", format=tarfile.USTAR_FORMAT) as archive:
            for name, text in members.items():
                entry = tarfile.TarInfo(f"{release}/{name}")
                entry.size = len(text.encode())
                archive.addfile(entry, io.BytesIO(text.encode()))
    return stream.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        with self.server.tls.wrap_socket(self.connection, server_side=True) as secure:
            Handler(secure, self.client_address, self.server)

    def do_GET(self):
        address = re.sub("^http://", "", self.path)
        if address.startswith("/"):
            address = self.headers["Host"] + address
        body = self.server.pages.get(address, b"")
        if address in self.server.moved:
            self.send_response(301)
            self.send_header("Location", self.server.moved[address])
        else:
            self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Upstream(ThreadingHTTPServer):
    def __init__(self, sections, certificate):
        """`sections` are those of upstream.repo. Clients have to trust `certificate`."""
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.certificate = certificate
        self.moved = dict(line.split() for line in sections.pop("moved").strip().splitlines())
        trees = {}
        for path, text in sections.items():
            release, name = path.split("/", 1)
            trees.setdefault(release, {})[name] = text
        self.archives = {release: archive_of(release, tree) for release, tree in trees.items()}
        self.pages = {}
        for release, data in self.archives.items():
            host = release.partition("-")[0] + ".test"
            link = f'<a href="{release}.tar.gz">{release}</a>\n'.encode()
            self.pages[f"{host}/"] = b"The homepage."
            self.pages[f"{host}/files/"] = self.pages.get(f"{host}/files/", b"") + link
            self.pages[f"{host}/files/{release}.tar.gz"] = data
        self.tls = self.new_tls_context()

    def new_tls_context(self):
        hosts = {address.partition("/")[0] for address in [*self.pages, *self.moved]}
        key = self.certificate.with_suffix(".key")
        command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext".split()
        command += ["subjectAltName=" + ",".join(f"DNS:{host}" for host in sorted(hosts))]
        command += ["-out", self.certificate, "-keyout", key]
        subprocess.run(command, check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate, key)
        return context

    def finish_request(self, request, address):
        # `urls` hangs up early on purpose.
        with contextlib.suppress(OSError):
            super().finish_request(request, address)

    def fill_in_digests(self, text):
        """Replaces `<sha256 of heron-1.9>` with the digest of that archive."""
        return DIGEST.sub(lambda m: hashlib.new(m[1], self.archives[m[2]]).hexdigest(), text)

    def start(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
