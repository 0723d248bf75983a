- id: spacklint
  name: spacklint
  description: Report the findings that a commit adds to Spack recipes and configuration.
  language: script
  entry: ci/launch check --staged --extend-select graph
  pass_filenames: false
  # pre-commit leaves deleted files out of its list, and a deletion can break other recipes.
  always_run: true

- id: spacklint-files
  name: spacklint (whole files)
  description: Report every finding in the given files; for `pre-commit run --all-files`.
  language: script
  entry: ci/launch check
  files: |
    (?x)(^|/)(
      packages/[^/]+/package\.py | spack\.lock |
      ( spack | repo | spack-repo-index |
        bootstrap | cdash | ci | compilers | concretizer | config | definitions | develop | env_vars |
        include | mirrors | modules | packages | repos | toolchains | upstreams | view
      )\.yaml
    )$
  # A search enters no hidden folder either, and .github may have a ci.yaml.
  exclude: (^|/)\.[^/]+/
  # spacklint uses every core by itself.
  require_serial: true

- id: spacklint-verify
  name: spacklint (verify checksums)
  description: Download the sources that a commit adds or changes, and compare their checksums.
  language: script
  entry: ci/launch checksum verify --staged
  pass_filenames: false
  always_run: true
  stages: [manual]

- id: spacklint-source
  name: spacklint (sources)
  description: Download the versions that a commit touches, and compare the recipes with their files.
  language: script
  entry: ci/launch source --staged
  pass_filenames: false
  always_run: true
  stages: [manual]

- id: spacklint-urls
  name: spacklint (dead URLs)
  description: Try the URLs of the given recipes.
  language: script
  entry: ci/launch urls
  files: (^|/)packages/[^/]+/package\.py$
  require_serial: true
  stages: [manual]
