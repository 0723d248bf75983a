"""record.py SPACKLINT SPACK

Runs trials of site/ through a real Spack, and keeps what they leave in recorded/<its release>.json,
for the tests that run without one. Whatever belongs to this machine is replaced by a fixed text.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import serve_site

SPECS = ["greet+loud+quiet", "greet@1.9", "greet@1.8", "greet+stale", "greet+typo", "greet+data"]
SPECS += ["greet+raises", "wave", "wave+old", "wave+future", "wave+both", "wave+old+both"]
RUNS = [SPECS, ["greet", "--tests"], ["greet+slow", "--timeout", "30"]]


def main():
    spacklint, spack = (Path(argument).resolve() for argument in sys.argv[1:])
    version = subprocess.check_output([spack / "bin/spack", "--version"], text=True)
    release = ".".join(version.split(".")[:2])
    recorded = {}
    with tempfile.TemporaryDirectory() as temporary:
        site = Path(temporary).resolve()
        url, digest = serve_site.set_up(site, classic=release.startswith("0."))
        fixed = {site: "/site", spack: "/spack", url: "http://127.0.0.1:8000", digest: "a" * 64}

        def read(path):
            text = path.read_text()
            for varying, replacement in fixed.items():
                text = text.replace(str(varying), replacement)
            text = re.sub(r"/site/cache/trial/runs/\S*?/stage/[^/]+", "/stage", text)
            return re.sub(r"/[\w./-]*/lib/python", "/usr/lib/python", text)

        for arguments in RUNS:
            command = [spacklint, "trial", "build", *arguments, "--spack", spack]
            command += ["--repo", "spack_repo/builtin", "--spack-config", "config"]
            subprocess.run([*command, "--cache-dir", "cache"], cwd=site, check=False)
        for request in sorted(site.glob("cache/trial/runs/*/*/[0-9]*/request.json")):
            task = request.parent
            recorded[json.loads(request.read_text())["specs"][0]] = {
                "events": read(task / "events.jsonl"),
                "log": read(task.parent.parent / f"{task.name}.log"),
            }
    target = Path(__file__).parent / "recorded" / f"{release}.json"
    target.write_text(json.dumps(recorded, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
