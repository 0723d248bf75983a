#!/usr/bin/env python3
"""Tries what ci/release made as a user would, away from the checkout.

Each package must give the same findings on spack-packages, and verify a checksum over HTTPS on
loopback, on this system's glibc and on 2.17. It needs dpkg-deb, openssl, pip and qemu-aarch64.
"""

import argparse
import hashlib
import http.server
import os
import ssl
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

ARCHIVE = b"the bytes of an archive"
DEBIAN_NAMES = {"x86_64": "amd64", "aarch64": "arm64"}


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Length", str(len(ARCHIVE)))
        self.end_headers()
        self.wfile.write(ARCHIVE)

    def log_message(self, *_):
        pass


def call(*command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def serve(folder):
    """Starts a server whose certificate is folder/cert.pem, and returns its port."""
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=loopback"
    request += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_address[1]


def write_repository(folder, port, content):
    (folder / "packages/demo").mkdir(parents=True)
    (folder / "repo.yaml").write_text("repo:\n  namespace: demo\n")
    (folder / "packages/demo/package.py").write_text(
        "from spack.package import *\nclass Demo(Package):\n"
        f"    url = 'https://127.0.0.1:{port}/demo-1.0.zip'\n"
        f"    version('1.0', sha256='{hashlib.sha256(content).hexdigest()}')\n"
    )


def install(package, architecture, folder):
    folder.mkdir()
    if package.suffix == ".deb":
        call("dpkg-deb", "--extract", package, folder)
    elif package.suffix == ".whl":
        options = "--quiet --no-index --no-deps --disable-pip-version-check".split()
        platform = f"--platform=manylinux2014_{architecture}"
        call(sys.executable, "-m", "pip", "install", *options, platform, "-t", folder, package)
    else:
        call("tar", "-xf", package, "-C", folder)
    assert list(folder.glob("**/licenses/openssl/LICENSE.txt")), "the licences are missing"
    (program,) = folder.glob("**/bin/spacklint")
    return program


def bind_to_glibc(program, sysroot, patchelf):
    """The loader of glibc 2.17 cannot be given such a program as an argument."""
    libraries = sysroot / "lib64"
    call(patchelf, "--set-interpreter", libraries / "ld-2.17.so", program)
    call(patchelf, "--force-rpath", "--set-rpath", libraries, program)


def try_program(program, builtin, work):
    """Returns its findings."""

    def run(*arguments, **variables):
        variables.update(PATH=os.environ["PATH"], HOME=str(work))
        command = [*program, *arguments, "--isolated", "--no-cache"]
        return subprocess.run(command, cwd=work, env=variables, capture_output=True, text=True)

    verify = ["checksum", "verify", "--allow-private"]
    trust = {"SSL_CERT_FILE": str(work / "cert.pem")}
    right, wrong = run(*verify, "right", **trust), run(*verify, "wrong", **trust)
    assert right.returncode == 0 and "1 source was verified" in right.stderr, right
    assert wrong.returncode == 1 and "checksum-mismatch" in wrong.stdout, wrong
    untrusted = run(*verify, "right")
    assert "self-signed certificate" in untrusted.stdout, untrusted
    checked = run("check", "--output-format", "json", builtin)
    assert checked.returncode in (0, 1) and "Checked " in checked.stderr, checked.stderr
    return checked.stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dist", type=Path)
    parser.add_argument("checkout", type=Path, help="of spack-packages")
    parser.add_argument("--sysroots", type=Path, required=True, help="build-release/tools")
    options = parser.parse_args()
    builtin = options.checkout.resolve() / "repos/spack_repo/builtin"
    subprocess.run(["sha256sum", "--quiet", "--check", "SHA256SUMS"], cwd=options.dist, check=True)

    findings = set()
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        port = serve(work)
        write_repository(work / "right", port, ARCHIVE)
        write_repository(work / "wrong", port, b"other bytes")
        for architecture, debian in DEBIAN_NAMES.items():
            sysroot = options.sysroots.resolve() / f"{architecture}-conda-linux-gnu/sysroot"
            emulator = ["qemu-aarch64", "-L", sysroot] if architecture == "aarch64" else []
            for ending in (f"{architecture}.tar.gz", f"{debian}.deb", f"{architecture}.whl"):
                (package,) = options.dist.glob(f"*{ending}")
                program = install(package, architecture, work / ending)
                findings.add(try_program([*emulator, program], builtin, work))
                if ending == "x86_64.tar.gz":
                    bind_to_glibc(program, sysroot, options.sysroots / "bin/patchelf")
                    findings.add(try_program([program], builtin, work))
                assert len(findings) == 1, f"{package.name} gives other findings"
                print(f"{package.name}: passed")


if __name__ == "__main__":
    main()
