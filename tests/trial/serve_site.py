"""serve_site.py FOLDER [--classic]

Copies the recipes of site/ to FOLDER, with a Spack scope in FOLDER/config that makes this machine's
tools externals, and serves the toy project on loopback. Prints the server's URL, and stays until
standard input closes. --classic writes repositories that Spack 0.23 can read.
"""

import functools
import hashlib
import http.server
import json
import re
import shutil
import subprocess
import sys
import tarfile
import threading
from pathlib import Path

SITE = Path(__file__).parent / "site"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def serve(folder):
    """Returns the server's URL and the digest of the archive."""
    folder.mkdir(parents=True)
    archive = folder / "toy-2.0.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(SITE / "toy", "toy")
    shutil.copy(archive, folder / "toy-1.8.tar.gz")
    handler = functools.partial(QuietHandler, directory=str(folder))
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    return f"http://127.0.0.1:{server.server_port}", digest


def write_recipes(folder, url, digest, classic):
    for source in (SITE / "spack_repo").rglob("*"):
        relative = source.relative_to(SITE)
        if not source.is_file() or (classic and "build_systems" in relative.parts):
            continue
        text = source.read_text().replace("@SERVER@", url).replace("@SHA256@", digest)
        if classic:
            # The lines stay, so that their numbers do.
            text = re.sub(r"(?m)^(from spack_repo\.|  api: ).*", "", text)
            relative = Path(*relative.parts[:3], *(p.replace("_", "-") for p in relative.parts[3:]))
        (folder / relative).parent.mkdir(parents=True, exist_ok=True)
        (folder / relative).write_text(text)


def external(spec, program, **more):
    prefix = Path(shutil.which(program)).parent.parent
    return {"externals": [{"spec": spec, "prefix": str(prefix), **more}], "buildable": False}


def write_scope(folder):
    version = subprocess.check_output(["gcc", "-dumpfullversion"], text=True).strip()
    compilers = {"compilers": {"c": shutil.which("gcc"), "cxx": shutil.which("g++")}}
    packages = {
        "gcc": external(f"gcc@{version}", "gcc", extra_attributes=compilers),
        "gmake": external("gmake@4.0", "make"),
        "cmake": external("cmake@4.0", "cmake"),
    }
    folder.mkdir()
    (folder / "packages.yaml").write_text(json.dumps({"packages": packages}, indent=2))


def set_up(folder, classic):
    url, digest = serve(folder / "served")
    write_recipes(folder, url, digest, classic)
    write_scope(folder / "config")
    return url, digest


if __name__ == "__main__":
    print(set_up(Path(sys.argv[1]), "--classic" in sys.argv)[0], flush=True)
    sys.stdin.read()
