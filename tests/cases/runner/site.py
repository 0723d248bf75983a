"""A web server on loopback for the rules that fetch. It serves the files below a case's site/."""

import contextlib
import socket
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .case import encode

TLS_HANDSHAKE = b"\x16"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """A file is served without its last newline. `status CODE [LOCATION]` is answered so."""
        text = self.server.files.get("site" + self.path.partition("?")[0], "status 404")
        body = encode(text.rstrip("\n"))
        status, *location = text.split()[1:] if text.startswith("status ") else ["200"]
        self.send_response(int(status))
        for target in location:
            self.send_header("Location", target)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Site(ThreadingHTTPServer):
    """Speaks http, and on the same port https if it has a `tls` context."""

    files = {}
    tls = None

    def finish_request(self, request, address):
        # Clients hang up early on purpose.
        with contextlib.suppress(OSError):
            if request.recv(1, socket.MSG_PEEK) != TLS_HANDSHAKE:
                super().finish_request(request, address)
            elif self.tls:
                with self.tls.wrap_socket(request, server_side=True) as secure:
                    super().finish_request(secure, address)

    def offer_tls(self, certificate):
        """Writes a new certificate to that path, for clients to trust."""
        key = certificate.with_suffix(".key")
        command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext".split()
        command += ["subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
        subprocess.run(command, check=True, capture_output=True)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate, key)


@contextlib.contextmanager
def serving():
    with Site(("127.0.0.1", 0), Handler) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,)).start()
        try:
            yield site
        finally:
            site.shutdown()
