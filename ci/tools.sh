# shellcheck shell=sh
# Finds or gets the compiler and libraries. For scripts that have set `root` to the checkout.

: "${root:?}"

conda_program() { command -v micromamba || command -v mamba || command -v conda; }

# make_environment FILE FOLDER: makes the conda environment, unless that is done, and puts it on PATH.
make_environment() {
  if ! cmp -s "$1" "$2/made-from.yml"; then
    conda=$(conda_program) || {
      echo "spacklint: micromamba, mamba or conda is needed, to get what $1 lists" >&2
      exit 2
    }
    echo "spacklint: getting what $1 lists, into $2" >&2
    rm -rf "$2"
    # conda has no way to say in such a file that a package exists for one system only.
    unwanted='# Linux only$'
    [ "$(uname)" != Linux ] || unwanted='^$'
    mkdir -p "$2.list"
    sed "/$unwanted/d" "$1" >"$2.list/${1##*/}"
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$conda" env create -q -p "$2" \
      -f "$2.list/${1##*/}" >&2 || exit 2
    rm -r "$2.list"
    cp "$1" "$2/made-from.yml"
  fi
  PATH=$2/bin:$PATH
}

# use_environment FOLDER: makes CMake take its compiler and libraries from environment.yml.
use_environment() {
  make_environment "$root/environment.yml" "$1"
  # A cluster's modules set these, for other compilers and libraries.
  unset CFLAGS CXXFLAGS CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH
  export CC="$1/bin/cc" CXX="$1/bin/c++" CMAKE_PREFIX_PATH="$1" LDFLAGS="-Wl,-rpath,$1/lib"
  export PKG_CONFIG_PATH="$1/lib/pkgconfig:$1/share/pkgconfig"
}

has_packages() { command -v dpkg-query >/dev/null && "$root/ci/packages" --check "$@" 2>/dev/null; }

may_install_packages() {
  grep -qs '^ID=debian$' /etc/os-release && { [ "$(id -u)" = 0 ] || sudo -n true 2>/dev/null; }
}

# provide GROUP...: gets ci/packages' groups from Debian where that can be done, or else makes
# environment.yml in build-tools/. SPACKLINT_TOOLS=conda chooses the latter.
provide() {
  if [ "${SPACKLINT_TOOLS:-}" = conda ] || [ -d "$root/build-tools" ]; then
    use_environment "$root/build-tools"
  elif has_packages "$@"; then
    :
  elif may_install_packages || ! conda_program >/dev/null; then
    "$root/ci/packages" --install "$@"
  else
    use_environment "$root/build-tools"
  fi
  # Make compiles one library after another, while Ninja keeps every core busy.
  if command -v ninja >/dev/null; then
    export CMAKE_GENERATOR="${CMAKE_GENERATOR:-Ninja}"
  fi
}

# A compiler takes a gigabyte, and a login node has many cores but is shared.
build_jobs() {
  cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((cores < 8 ? cores : 8))}"
}
