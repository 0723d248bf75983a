#!/usr/bin/env python3
"""Compares `spacklint source` with real Meson, on seeded random projects.

Usage: meson_test.py SPACKLINT [COUNT [FIRST_SEED]]

A project needs a library, a program or a compiler if `meson setup` fails when only that is absent.
spacklint may report nothing else, and has to report 90% of those. The test exits with 77 where
Meson cannot be imported.
"""

import gc
import hashlib
import io
import json
import os
import random
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from meson_projects import LANGUAGES, LIBRARIES, PROGRAMS, Project

try:
    from mesonbuild import coredata, mesonmain
except ImportError:
    # Debian installs Meson for its own Python, which need not be this one.
    if sys.executable != "/usr/bin/python3" and Path("/usr/bin/meson").exists():
        os.execv("/usr/bin/python3", ["/usr/bin/python3", "-B", *sys.argv])
    sys.exit(77)

LEAST_FOUND = 0.9
VERSION = tuple(int(part) for part in coredata.version.split(".")[:2])
SPACKS_ARGUMENTS = ["-Dbuildtype=release", "-Ddefault_library=shared", "-Dwrap_mode=nodownload"]
TOOLS = {name: shutil.which(name) for name in ("sh", "pkg-config", "as", "ld", "ar", "cc", "c++")}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def install(system, absent):
    """Makes a folder that holds all that projects can find, but for the absent names."""
    write(system / "ninja", "#!/bin/sh\necho 1.11.1\n")
    for name, path in TOOLS.items():
        (system / name).symlink_to(path)
    for name in set(PROGRAMS) - absent:
        write(system / name, "#!/bin/sh\n")
    for name in set(LIBRARIES) - absent:
        write(system / f"{name}.pc", f"Name: {name}\nDescription: A tree.\nVersion: 2.0\n")
        write(system / f"lib{name}.a", "!<arch>\n")


def sets_up(source, project, absent):
    """Runs Meson in a copy of this process, and returns its output unless it fails."""
    with tempfile.TemporaryDirectory(dir=source.parent) as scratch:
        system = Path(scratch, "system")
        install(system, absent)
        sys.stdout.flush()
        if (child := os.fork()) == 0:
            status = 1
            try:
                for stream in (1, 2):
                    os.dup2(os.open(f"{scratch}/{stream}", os.O_WRONLY | os.O_CREAT), stream)
                os.environ.clear()
                for name in ("PATH", "PKG_CONFIG_LIBDIR", "LIBRARY_PATH"):
                    os.environ[name] = str(system)
                for name in ("http_proxy", "https_proxy", "ftp_proxy"):
                    os.environ[name] = "http://127.0.0.1:9"
                os.environ["GIT_ALLOW_PROTOCOL"] = "file"
                os.environ.update({LANGUAGES[name]: "absent" for name in absent & set(LANGUAGES)})
                arguments = ["setup", f"{scratch}/build", str(source), *SPACKS_ARGUMENTS]
                arguments += ["--backend=none"] if VERSION >= (1, 1) else []
                status = mesonmain.run(arguments + project.arguments, "meson")
                sys.stdout.flush()
            finally:
                os._exit(int(status != 0))
        return Path(scratch, "1").read_text() if os.waitpid(child, 0)[1] == 0 else None


def write_recipe(root, name, base, body):
    write(
        root / f"spack_repo/site/packages/{name}/package.py",
        f"from spack_repo.builtin.build_systems.{base.lower()} import *\n"
        "from spack.package import *\n"
        f"class {name.title()}({base.replace('Generic', '')}Package):\n"
        f'    url = "https://demo.test/{name}-2.0.tar"\n{body}',
    )


def reported_needs(program, root, projects):
    """What `source` misses in a recipe with no dependencies, for each project."""
    write(root / "spack_repo/site/repo.yaml", "repo: {namespace: site, api: v2.0}")
    for name in [*LIBRARIES, *PROGRAMS, "meson", "ninja", "pkgconfig"]:
        write_recipe(root, name, "Generic", f'    version("2.0", sha256="{"0" * 64}")\n')
    (root / "archives").mkdir()
    for name, project in projects.items():
        stream = io.BytesIO()
        with tarfile.open(fileobj=stream, mode="w") as archive:
            for path, text in project.files.items():
                write(root / "sources" / name / path, text)
            archive.add(root / "sources" / name, name)
        (root / "archives" / name).write_bytes(stream.getvalue())
        body = f'    version("2.0", sha256="{hashlib.sha256(stream.getvalue()).hexdigest()}")\n'
        body += '    requires("buildtype=release")\n    conflicts("default_library=static")\n'
        body += f"    def meson_args(self):\n        return {project.arguments}\n"
        write_recipe(root, name, "Meson", body)
    command = [program, "source", *(f"spack_repo/site/packages/{name}" for name in projects)]
    command += ["--archives=archives", "--mirror-only", "--no-cache", "--output-format=json"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    needs = {name: set() for name in projects}
    for finding in json.loads(done.stdout):
        if finding["rule"].startswith("missing-"):
            needs[finding["package"]].add(finding["message"].split()[-1])
    return needs


def main(program, count="15", first="0"):
    if not all(TOOLS.values()) or sys.platform != "linux":
        return 77
    # Each run is a fork, and would import these again.
    for name in ("interpreter", "backend.ninjabackend", "modules.fs"):
        __import__(f"mesonbuild.{name}")
    mesonmain.CommandLineParser()
    gc.freeze()
    faults = []
    judged = total = found = 0
    with tempfile.TemporaryDirectory(prefix="spacklint-meson-") as scratch:
        root = Path(scratch)
        seeds = range(int(first), int(first) + int(count))
        projects = {f"seed{seed}": Project(seed, VERSION) for seed in seeds}
        for name, reported in reported_needs(Path(program).resolve(), root, projects).items():
            project, source = projects[name], root / "sources" / name
            if not (output := sets_up(source, project, set())):
                continue
            # Meson prints the name of all that it looks for.
            sought = {each for each in project.names if each in output or each in LANGUAGES}
            real = {each for each in sought if not sets_up(source, project, {each})}
            faults += [f"{name}: Meson can do without {each}" for each in reported - real]
            # A certain need also holds where other things are absent.
            dice = random.Random(name)
            for each in dice.sample(sorted(reported), min(len(reported), 1)):
                others = {other for other in sorted(project.names - real) if dice.random() < 0.7}
                if others and sets_up(source, project, others | {each}):
                    faults.append(f"{name}: Meson can do without {each} if {others} are absent")
            if real - reported:
                print(f"{name}: missed", *sorted(real - reported))
            judged += 1
            total += len(real)
            found += len(real & reported)
    print(*faults, sep="\n")
    print(
        f"Meson {coredata.version} set up {judged} of {count} projects, with {total} needs: "
        f"{found} reported; {len(faults)} faults"
    )
    return int(bool(faults) or judged < 0.8 * int(count) or found < LEAST_FOUND * total)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
