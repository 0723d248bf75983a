#pragma once

#include <string>

#include "lint/repo/index.h"
#include "upstream/metadata/need.h"

/// From upstream's names to Spack's.
namespace spacklint::upstream {

/// Whether the need comes with the system, the compiler or the interpreter.
bool comes_with_the_system(const Need& need);

/// The package or virtual that stands for the need; empty if the index has none. Of several, one
/// that `dependent` has a line on is chosen.
std::string package_for(const Need& need, const Outline& dependent, const Index& index);

/// The package that spacklint's own table has for the need, which serves without an index; empty if
/// it has none.
std::string listed_package(const Need& need);

/// Whether `package` may be, or hold, what is needed. `wanted` is the result of `package_for`.
bool may_meet(std::string_view package, const Need& need, std::string_view wanted,
              const Index& index);

/// Whether the need's bounds are about the versions of the package that stands for it.
bool counts_versions_alike(const Need& need, std::string_view package);

}  // namespace spacklint::upstream
