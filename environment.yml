# What building and testing need, for a system that is not Debian or a user who is not root.
# ci/run, ci/test and the pre-commit hook make this environment by themselves.
name: spacklint
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  - cmake >=3.22
  - make
  - ninja
  - pkg-config
  - git
  - nodejs
  - cadical =2
  - cli11 >=2.1
  - elfutils  # Linux only
  - fmt =12
  - libarchive
  - libcurl >=7.78
  - mimalloc >=2.0.9
  - nlohmann_json >=3.11
  - openssl =3
  - pcre2
  - simdjson >=3
  - tomlplusplus >=3.3
  - utfcpp >=3.2
  - yaml >=0.2.5
  # For the tests.
  - gmock
  - gtest
  - rapidcheck
  - patch
  - pre-commit
  - pyftpdlib
  - python >=3.11
