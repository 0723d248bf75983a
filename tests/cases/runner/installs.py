"""Makes what Spack leaves in a prefix, from short descriptions."""

import base64
import functools
import hashlib
import json
import re
import subprocess
import tempfile
from pathlib import Path

from .case import decode

NODE = re.compile(r"([\w-]+)@([\w.]+)(.*?)(?: -> (.*))?")
EDGE = re.compile(r"([\w-]+)(?:\[([\w,-]+)\])?(?:\(([\w,]+)\))?")


def hash_of(name):
    return base64.b32encode(hashlib.sha1(name.encode()).digest()).decode().lower()


def node_of(line):
    name, version, words, edges = NODE.fullmatch(line).groups()
    settings = dict(word.split("=") for word in words.split() if "=" in word)
    switches = {word[1:]: word[0] == "+" for word in words.split() if word[0] in "+~"}
    node = {"name": name, "version": version, "hash": hash_of(name), "dependencies": []}
    node["arch"] = {"platform": settings.pop("platform", "linux")}
    node["namespace"] = settings.pop("namespace", "demo")
    if "external" in settings:
        node["external"] = {"path": settings.pop("external")}
    if "compiler" in settings:
        node["compiler"] = {"name": settings.pop("compiler"), "version": "12"}
    node["parameters"] = settings | switches
    for edge in (edges or "").split():
        target, virtuals, types = EDGE.fullmatch(edge).groups()
        parameters = {
            "deptypes": (types or "build,link").split(","),
            "virtuals": virtuals.split(",") if virtuals else [],
        }
        node["dependencies"].append({"hash": hash_of(target), "parameters": parameters})
    return node


def spec_json(lines):
    """Each line is a node, such as `demo@1.0 +gui -> zlib[zlib-api] cmake(build)`."""
    return json.dumps({"spec": {"nodes": [node_of(line) for line in lines]}})


@functools.cache
def binary(description):
    """Such as `elf program needs=libz.so.1 uses=inflate rpath=$ORIGIN/../lib`."""
    _, kind, *words = description.split()
    given = {key: value.split(",") for key, value in (word.split("=") for word in words)}
    code = "".join(f"void {name}(void) {{}}\n" for name in given.get("defines", []))
    code += "".join(
        f"void {name}(void); void call_{name}(void) {{ {name}(); }}\n"
        for name in given.get("uses", [])
    )
    flags = ["-nostdlib", "-fPIC", "-Wl,--no-as-needed,--unresolved-symbols=ignore-all"]
    flags += ["-shared"] if kind == "library" else ["-pie", "-Wl,-e,start"]
    flags += [f"-Wl,-soname,{name}" for name in given.get("soname", [])]
    flags += [f"-Wl,--dynamic-linker,{path}" for path in given.get("loader", [])]
    for key, tags in (("rpath", "disable"), ("runpath", "enable")):
        flags += [f"-Wl,--{tags}-new-dtags,-rpath,{folder}" for folder in given.get(key, [])]
    with tempfile.TemporaryDirectory() as scratch:
        for number, name in enumerate(given.get("needs", [])):
            stub = binary(f"elf library soname={name} defines={','.join(given.get('uses', ['f']))}")
            Path(scratch, f"{number}.so").write_bytes(stub)
            flags.append(f"{number}.so")
        Path(scratch, "code.c").write_text(code + "void start(void) {}\n")
        code_is_private = "-Dstart=" + ("start" if kind == "program" else f"of_{hash_of(code)}")
        subprocess.run(
            ["cc", code_is_private, "code.c", *flags, "-o", "out"], cwd=scratch, check=True
        )
        return Path(scratch, "out").read_bytes()


def installed(files):
    """`files` with binaries for their descriptions, and with a prefix for each node of `spec`."""
    files = dict(files)
    lines = files.pop("spec").strip().splitlines()
    for number, line in enumerate(lines):
        name = line.partition("@")[0]
        if "external=" not in line:
            files[f"opt/{name}/.spack/spec.json"] = spec_json(
                [line, *lines[:number], *lines[number + 1 :]]
            )
    prefix = "opt/" + lines[0].partition("@")[0]
    files[f"{prefix}/.spack/spack-build-out.txt"] = files.pop("log", "")
    for path, content in files.items():
        if isinstance(content, str) and content.startswith("elf "):
            files[path] = decode(binary(content.strip()))
    return prefix, files
