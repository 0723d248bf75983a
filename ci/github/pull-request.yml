# Copy to .github/workflows/, and replace OWNER/spacklint and REVISION.
name: spacklint
on: pull_request

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/spacklint/ci@REVISION

  # Trials run the pull request's recipe code: give this job no secrets, and no runner of your own.
  # It runs if the pull request has the label "trial" when it is pushed to.
  trial:
    if: contains(github.event.pull_request.labels.*.name, 'trial')
    needs: lint
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Get Spack, and its solver
        run: |
          git clone --depth 1 --branch v1.2.2 https://github.com/spack/spack "$RUNNER_TEMP/spack"
          python3 -m venv "$RUNNER_TEMP/clingo"
          "$RUNNER_TEMP/clingo/bin/pip" install --quiet clingo==5.7.1
          {
            echo "SPACK_ROOT=$RUNNER_TEMP/spack"
            echo "SPACK_PYTHON=$RUNNER_TEMP/clingo/bin/python"
          } >>"$GITHUB_ENV"
      - uses: OWNER/spacklint/ci@REVISION
        with:
          jobs: concretize
