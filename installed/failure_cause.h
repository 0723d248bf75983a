#pragma once

#include "installed/built_recipe.h"

namespace spacklint::installed {

/// Why a build failed, in the terms of its recipe.
struct FailureCause {
  enum class Kind : std::uint8_t {
    /// The build needed a package that is not a direct dependency in the spec.
    Undeclared,
    /// The spec has the dependency, but at a version that the build refuses.
    WrongVersion,
    /// The spec has the dependency, and yet the build did not find it.
    NotFound,
  };

  Kind kind;
  /// What the build needed. Its `types` are the types that a new `depends_on` should have.
  upstream::Need need;
  /// What the build looked for, such as "the header lz4.h".
  std::string sought;
  /// The packages that satisfy the need. There are several only for the Autotools that generate a
  /// configure script.
  std::vector<std::string> packages;
  /// The index of the dependency's node in the concrete spec. It is not set for `Undeclared`.
  std::size_t node = 0;
};

/// Finds the dependency to blame in the output of a failed phase. Returns nothing if the output
/// does not show one.
std::optional<FailureCause> find_failure_cause(std::string_view output, const BuiltRecipe& built);

/// The option that Meson refused as unknown, or an empty string if the output shows none.
std::string refused_option(std::string_view output);

}  // namespace spacklint::installed
