# Builds on macOS, and runs the cases, which include those of the limits.
name: macOS
on:
  workflow_dispatch:
  pull_request:
    paths: ["lint/base/**", "environment.yml", ".github/workflows/macos.yml"]

permissions:
  contents: read

jobs:
  cases:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
      - run: PATH="$RUNNER_TEMP/bin:$PATH" ci/run --version
      - run: build-tools/bin/python tests/cases/run.py
