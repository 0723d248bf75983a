#pragma once

#include <string>

#include "lint/repo/index.h"
#include "upstream/metadata/need.h"

/// The functions here map upstream's names of dependencies to Spack's packages.
namespace spacklint::upstream {

/// Whether the need comes with the system, the compiler or the interpreter.
bool comes_with_the_system(const Need& need);

/// The package or virtual that stands for the need; empty if the index has none. If several fit,
/// one that `dependent` already depends on is chosen.
std::string package_for(const Need& need, const Outline& dependent, const Index& index);

/// The package that spacklint's own table has for the need, which serves without an index; empty if
/// it has none.
std::string listed_package(const Need& need);

/// Whether `package` may be, or may contain, what is needed. `wanted` is the result of
/// `package_for`.
bool may_meet(std::string_view package, const Need& need, std::string_view wanted,
              const Index& index);

/// Whether the need's version bounds use the same numbering as the versions of `package`.
bool counts_versions_alike(const Need& need, std::string_view package);

}  // namespace spacklint::upstream
