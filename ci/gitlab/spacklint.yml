# Include this from .gitlab-ci.yml, and set these variables there:
#
#   SPACKLINT_URL        where to clone spacklint from
#   SPACKLINT_REVISION   its tag or branch
#   SPACKLINT_ARGUMENTS  paths and options for every job (optional)
#   SPACKLINT_TRIAL      concretize or build, to offer the trial job (optional)
#   SPACKLINT_NIGHTLY    set in a pipeline schedule, to look for dead URLs and new releases (optional)

.spacklint:
  image: debian:12
  variables:
    GIT_DEPTH: "0"
    # GitLab caches only what is inside the project's folder.
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache
  cache:
    key: spacklint-$SPACKLINT_REVISION
    paths: [.cache/spacklint]
    when: always
  before_script:
    - &get-spacklint |
      command -v git >/dev/null || { apt-get update -qq && apt-get install -qq --yes git ca-certificates; }
      git clone --depth 1 --branch "$SPACKLINT_REVISION" "$SPACKLINT_URL" /opt/spacklint
      /opt/spacklint/ci/launch --is-installed || /opt/spacklint/ci/packages --install
      if [ -n "$(git ls-files .cache)" ]; then
        echo "The checkout must not supply .cache, where the built program is kept." >&2
        exit 2
      fi
  script:
    # The first is set only where the pipeline runs on the merged result.
    - >-
      /opt/spacklint/ci/pull-request
      "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
      "$SPACKLINT_JOB" $SPACKLINT_ARGUMENTS
  artifacts:
    when: always
    paths: [spacklint-reports]
    reports:
      codequality: spacklint-reports/$SPACKLINT_JOB.gitlab.json
      junit: spacklint-reports/$SPACKLINT_JOB.junit.xml

spacklint:
  extends: .spacklint
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  parallel:
    matrix:
      - SPACKLINT_JOB: [check, verify, source]

# GitLab shows a report only against one of the target branch. As the jobs above report only what is
# new, this one is empty.
spacklint-base:
  extends: .spacklint
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"
  variables:
    SPACKLINT_JOB: check
  script:
    - /opt/spacklint/ci/pull-request HEAD "$SPACKLINT_JOB" $SPACKLINT_ARGUMENTS

# Trials run the merge request's recipe code: give this job no secrets.
spacklint-trial:
  extends: .spacklint
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $SPACKLINT_TRIAL
      when: manual
      allow_failure: true
  timeout: 2h
  variables:
    SPACKLINT_JOB: $SPACKLINT_TRIAL
    SPACK_ROOT: /opt/spack
    SPACK_PYTHON: /opt/clingo/bin/python
  cache:
    # Recipe code must not be able to replace the program that later jobs run.
    policy: pull
  before_script:
    - *get-spacklint
    - apt-get update -qq
    - apt-get install -qq --yes g++ make python3-venv gfortran patch bzip2 xz-utils unzip file
    - python3 -m venv /opt/clingo && /opt/clingo/bin/pip install --quiet clingo==5.7.1
    - git clone --depth 1 --branch v1.2.2 https://github.com/spack/spack "$SPACK_ROOT"

spacklint-urls:
  extends: .spacklint
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $SPACKLINT_NIGHTLY
  variables:
    SPACKLINT_JOB: urls
  script:
    - mkdir -p spacklint-reports
    # A job that times out saves no cache, so the run stops before that, and goes on the next night.
    - >-
      timeout 50m /opt/spacklint/ci/launch urls --max-age 6d $SPACKLINT_ARGUMENTS
      --report gitlab=spacklint-reports/urls.gitlab.json
      --report junit=spacklint-reports/urls.junit.xml

spacklint-outdated:
  extends: .spacklint
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $SPACKLINT_NIGHTLY
  variables:
    SPACKLINT_JOB: outdated
  # A new release is news and no fault.
  allow_failure:
    exit_codes: [1]
  script:
    - mkdir -p spacklint-reports
    - >-
      timeout 50m /opt/spacklint/ci/launch outdated $SPACKLINT_ARGUMENTS
      --report gitlab=spacklint-reports/outdated.gitlab.json
      --report junit=spacklint-reports/outdated.junit.xml
