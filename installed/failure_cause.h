#pragma once

#include "installed/built_recipe.h"

namespace spacklint::installed {

/// Why a build failed, in the terms of its recipe.
struct FailureCause {
  enum class Kind : std::uint8_t {
    /// The spec has no such direct dependency.
    Undeclared,
    /// The spec has a version of it that the build refuses.
    WrongVersion,
    /// The spec has it, and the build did not find it all the same.
    NotFound,
  };

  Kind kind;
  /// Its `types` are those that a new line should have.
  upstream::Need need;
  /// What the build looked for, such as "the header lz4.h".
  std::string sought;
  /// The packages that give it. There are several only for the tools that make a configure script.
  std::vector<std::string> packages;
  /// The dependency, unless it is `Undeclared`.
  std::size_t node = 0;
};

/// Nothing if the output of the failed phase does not show a package to be at fault.
std::optional<FailureCause> find_failure_cause(std::string_view output, const BuiltRecipe& built);

/// The option that Meson has refused as unknown; empty if the output shows none.
std::string refused_option(std::string_view output);

}  // namespace spacklint::installed
