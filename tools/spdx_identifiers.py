"""Print the table of SPDX's identifiers, from the copy of its list in the library `packaging`.

    python3 tools/spdx_identifiers.py > lint/api/licenses.table

Use the newest release of `packaging`: recipes name a licence soon after SPDX lists it.
"""

from packaging.licenses import _spdx


def main() -> None:
    print(f"# The SPDX License List {_spdx.VERSION}, from tools/spdx_identifiers.py.")
    for listed in (_spdx.LICENSES, _spdx.EXCEPTIONS):
        for entry in listed.values():
            print(entry["id"])


if __name__ == "__main__":
    main()
