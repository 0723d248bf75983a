# The linters that ci/lint gets.
channels: [conda-forge, nodefaults]
dependencies:
  - actionlint
  - mypy
  - ruff
  # From version 22 on, clang-tidy passes over the declarations of system headers, on which an
  # earlier one spends most of its time. It needs the headers of its own Clang.
  - clang-tools =22
  - clang =22
