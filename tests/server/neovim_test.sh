#!/bin/sh
# Runs neovim.lua in a scratch clone of SPACK_PACKAGES_GIT. Exit status 77 means skipped.
#
#   neovim_test.sh SPACKLINT
set -eu
if [ -z "${SPACK_PACKAGES_GIT:-}" ] ||
  ! nvim --clean --headless -c 'if has("nvim-0.11") | quit | else | cquit | endif' 2>/dev/null; then
  echo "needs Neovim 0.11 or later, and a clone of spack-packages in SPACK_PACKAGES_GIT"
  exit 77
fi
SPACKLINT=$(realpath "$1")
script=$(realpath "$(dirname -- "$0")/neovim.lua")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet --shared --no-checkout "$SPACK_PACKAGES_GIT" "$scratch/clone"
cd "$scratch/clone"
git checkout --quiet 1e8cf059e35d55c4fe1142fed41785bedf6c7246
export SPACKLINT XDG_STATE_HOME="$scratch/state" XDG_CACHE_HOME="$scratch/cache"
nvim --clean --headless -n --cmd 'filetype on' -l "$script"
