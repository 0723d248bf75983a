#pragma once

#include <cstdint>
#include <string_view>

#include "lint/python/value.h"

namespace spacklint {

/// A method of the recipe, from which an evaluation starts.
struct MethodEntry {
  enum class Caller : std::uint8_t {
    /// The method is called only by other code of recipes, under conditions that are not known.
    Recipe,
    /// Spack calls the method on the package itself, as with `libs`, `patch` or
    /// `setup_run_environment`.
    Package,
    /// Spack calls the method on a builder, or on a package that acts as its own builder. These are
    /// phases, build hooks and callbacks.
    Builder,
  };

  std::string_view name;
  /// The place of the method's name in its `def`.
  Place place;
  Caller caller = Caller::Recipe;
  bool is_of_builder_class = false;
  /// The condition under which Spack picks no other `@when` definition of the same name in
  /// preference to this one. Null if no other definition competes.
  const python::Guard* chosen = nullptr;
  /// The value of `build_system` under which Spack calls the method; empty if it is called under
  /// any.
  std::string_view build_system{};
};

/// How the evaluation reached a place: from which method, and under which conditions.
struct Reach {
  const MethodEntry* entry = nullptr;
  /// The condition under which the place is reached, or null if it always is. Each `Test` in the
  /// condition is an index into `MethodUses::uses`.
  const python::Guard* guard = nullptr;
  /// Whether the place is inside a `try` that has a handler.
  bool caught = false;
  /// Whether the place was evaluated for particular values: those of one caller, or of one
  /// iteration of a loop over known items.
  bool is_specialised = false;
};

}  // namespace spacklint
