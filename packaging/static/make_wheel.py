"""Repacks a release's tarball as a wheel, which puts the program in an environment's bin/."""

import argparse
import base64
import hashlib
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

SUMMARY = "Linter and audit toolchain for Spack recipes"
DOCS = "share/doc/spacklint/"


def files_of(tarball: Path) -> Iterator[tuple[str, bytes]]:
    """Each regular file, by its path below the top folder."""
    with tarfile.open(tarball) as archive:
        for member in sorted(archive, key=lambda member: member.name):
            if member.isfile() and (file := archive.extractfile(member)):
                yield str(PurePosixPath(*PurePosixPath(member.name).parts[1:])), file.read()


def record_of(path: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{path},sha256={digest},{len(content)}\n"


def write_wheel(tarball: Path, folder: Path) -> None:
    _, version, _, architecture = tarball.name.removesuffix(".tar.gz").split("-")
    platforms = [f"manylinux_2_17_{architecture}", f"manylinux2014_{architecture}"]
    data, info = f"spacklint-{version}.data", f"spacklint-{version}.dist-info"
    program = f"{data}/scripts/spacklint"

    files: dict[str, bytes] = {}
    licences: dict[str, bytes] = {}
    for path, content in files_of(tarball):
        if path == "bin/spacklint":
            files[program] = content
        elif path.startswith((DOCS + "LICENSE", DOCS + "licenses/")):
            licences[path.removeprefix(DOCS).removeprefix("licenses/")] = content
        else:
            files[f"{data}/data/{path}"] = content
    files.update({f"{info}/licenses/{path}": content for path, content in licences.items()})
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: spacklint\nVersion: {version}\nSummary: {SUMMARY}\n"
        "License: Apache-2.0 OR MIT\n"
    ).encode()
    files[f"{info}/WHEEL"] = (
        "Wheel-Version: 1.0\nGenerator: spacklint\nRoot-Is-Purelib: false\n"
        + "".join(f"Tag: py3-none-{platform}\n" for platform in platforms)
    ).encode()
    records = [record_of(path, content) for path, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*records, f"{info}/RECORD,,\n"]).encode()

    name = f"spacklint-{version}-py3-none-{'.'.join(platforms)}.whl"
    with zipfile.ZipFile(folder / name, "w") as wheel:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (0o100755 if path == program else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tarball", type=Path, help="spacklint-VERSION-Linux-ARCHITECTURE.tar.gz")
    parser.add_argument("folder", type=Path, help="where the wheel goes")
    options = parser.parse_args()
    write_wheel(options.tarball, options.folder)


if __name__ == "__main__":
    main()
