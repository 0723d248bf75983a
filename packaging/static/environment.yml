# The tools of ci/release. Both compilers are one release, so that they can share a profile.
channels: [conda-forge, nodefaults]
dependencies:
  - gxx_impl_linux-64 =15.2.0
  - gxx_impl_linux-aarch64 =15.2.0
  - sysroot_linux-64 =2.17
  - sysroot_linux-aarch64 =2.17
  - cmake >=3.25
  - make
  - pkg-config
  - patchelf
  - perl
  - nodejs
  - python >=3.11
