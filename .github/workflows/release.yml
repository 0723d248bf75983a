# Makes the release for a tag such as v0.2.0, tries its packages, and publishes them.
name: release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Compare the tag with the project's version
        run: grep -F "project(spacklint VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - name: Get recipes to train the compiler on
        uses: actions/checkout@v4
        with:
          repository: spack/spack-packages
          path: build-recipes
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /home/runner/.local/bin/micromamba
      - run: ci/release --train build-recipes
      - name: Try the packages
        run: |
          sudo apt-get update -qq && sudo apt-get install -qq --yes qemu-user
          python3 tests/release/packages_test.py build-release/dist build-recipes \
            --sysroots build-release/tools
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: build-release/dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
