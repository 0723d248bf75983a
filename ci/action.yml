name: spacklint
description: Lint the Spack recipes that a pull request changes, and check them against their sources.

inputs:
  jobs:
    description: >-
      Comma-separated, from check, verify, source, concretize and build. The last two run recipe
      code. Empty only puts spacklint on PATH.
    default: check,verify,source
  base:
    description: The commit to compare with, and to take the settings from.
    default: >-
      ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.merge_group.base_sha }}
  arguments:
    description: Paths and options for every job, separated by white space.
    default: ""

outputs:
  reports:
    description: A folder with <job>.sarif, <job>.junit.xml and <job>.md for each job.
    value: ${{ steps.locate.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Find spacklint, or prepare to build it
      id: locate
      shell: bash
      run: |
        echo "reports=$RUNNER_TEMP/spacklint-reports" >>"$GITHUB_OUTPUT"
        if "$GITHUB_ACTION_PATH/launch" --is-installed; then exit; fi
        "$GITHUB_ACTION_PATH/packages" --install
        folder=$("$GITHUB_ACTION_PATH/launch" --print-folder)
        {
          echo "folder=$folder"
          echo "key=spacklint-${folder##*/}"
        } >>"$GITHUB_OUTPUT"
        echo "$folder" >>"$GITHUB_PATH"

    - id: restore
      if: steps.locate.outputs.folder != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}

    - name: Build spacklint
      shell: bash
      run: '"$GITHUB_ACTION_PATH/launch" --version'

    # Saved here and not when the job ends: by then it may have failed, or have run recipe code.
    - if: steps.locate.outputs.folder != '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}

    - name: Run spacklint
      if: inputs.jobs != ''
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        JOBS: ${{ inputs.jobs }}
        ARGUMENTS: ${{ inputs.arguments }}
        SPACKLINT_REPORTS: ${{ steps.locate.outputs.reports }}
      run: |
        read -rd '' -a arguments <<<"$ARGUMENTS" || true
        "$GITHUB_ACTION_PATH/pull-request" "$BASE" "$JOBS" "${arguments[@]}"
