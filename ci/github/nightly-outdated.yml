# Copy to .github/workflows/, and replace OWNER/spacklint and REVISION.
name: outdated recipes
on:
  schedule:
    - cron: "47 4 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  outdated:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: OWNER/spacklint/ci@REVISION
        with:
          jobs: ""
      # A new release is news and no fault, so only a run that could not do its job fails.
      - name: Ask for new releases
        timeout-minutes: 300
        run: >-
          spacklint outdated --report json=outdated.json --output-format markdown
          >>"$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: outdated
          path: outdated.json
