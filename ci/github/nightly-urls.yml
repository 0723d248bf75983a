# Copy to .github/workflows/, and replace OWNER/spacklint and REVISION.
name: dead URLs
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  urls:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # Run on the default branch, this also caches the build for every pull request.
      - uses: OWNER/spacklint/ci@REVISION
        with:
          jobs: ""
      # Living URLs are remembered for six days, so a run that was cut short goes on the next night.
      - uses: actions/cache/restore@v4
        with:
          path: ${{ runner.temp }}/verdicts
          key: spacklint-urls-${{ github.run_id }}
          restore-keys: spacklint-urls-
      - name: Try every URL
        timeout-minutes: 300
        run: >-
          spacklint urls --cache-dir "$RUNNER_TEMP/verdicts" --max-age 6d
          --output-format markdown >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: ${{ runner.temp }}/verdicts
          key: spacklint-urls-${{ github.run_id }}
