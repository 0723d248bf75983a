"""Stands in for Spack in a trial. It plays back the `build.json` that lies beside a recipe.

That file has the concrete `spec`, the `log`, and either the `folder` whose files the build installs
or the `error` that it ends with. It may have the `calls` of the compiler wrappers, and under
`refuses` the specs that cannot be fetched.
"""

import json
import re
import shutil
import sys
import uuid
from pathlib import Path


def build(request, record):
    spec = request["specs"][0]
    name = re.match(r"[\w-]+", spec)[0]
    folder = Path(request["repositories"][0], "packages", name.replace("-", "_"))
    script = json.loads((folder / "build.json").read_text())
    record("step", step="solve")
    record("solved", version="1.0", spec=script["spec"])
    record("step", step="install", chain=[name], version="1.0")
    if spec in script.get("refuses", []):
        return record("failed", error="FetchError", message="no", traceback="", tests="")
    print(f"==> Installing {name}\n==> {name}: Executing phase: 'build'\n{script['log']}")
    if "error" in script:
        kind, message = script["error"]
        return record("failed", error=kind, message=message, traceback="", tests="")
    prefix = Path(request["locks"]).parent / "opt/linux" / f"{name}-{uuid.uuid4().hex}"
    shutil.copytree(script["folder"], prefix, symlinks=True)
    (prefix / ".spack/spack-build-env.txt").write_text(
        "export SPACK_CC=/usr/bin/gcc;\nexport SPACK_CXX=/usr/bin/g++;\n"
    )
    Path("calls.log").write_text(script.get("calls", ""))
    record("installed", prefix=str(prefix), calls=str(Path("calls.log").resolve()))
    record("passed")


def main():
    if sys.argv[-1] == "--version":
        return print("1.1.0")
    request = json.loads(Path(sys.argv[-1]).read_text())

    def record(event, **facts):
        with open(request["events"], "a", encoding="utf-8") as events:
            events.write(json.dumps({"event": event, **facts}) + "\n")

    build(request, record) if request["action"] == "build" else record("passed")


if __name__ == "__main__":
    main()
