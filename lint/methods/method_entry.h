#pragma once

#include <cstdint>
#include <string_view>

#include "lint/python/value.h"

namespace spacklint {

/// A method of the recipe, from which an evaluation starts.
struct MethodEntry {
  enum class Caller : std::uint8_t {
    /// Only other code of recipes, under conditions of its own.
    Recipe,
    /// Spack, on the package itself: `libs`, `patch`, `setup_run_environment`.
    Package,
    /// Spack, on a builder or on a package that stands in for one: phases, hooks and callbacks.
    Builder,
  };

  std::string_view name;
  /// The name in its `def`.
  Place place;
  Caller caller = Caller::Recipe;
  bool is_of_builder_class = false;
  /// That no `@when` of the same name is chosen before it; null if there is none.
  const python::Guard* chosen = nullptr;
  /// The value of `build_system` with which Spack calls it; empty if that is any.
  std::string_view build_system{};
};

/// How an evaluation came to a place.
struct Reach {
  const MethodEntry* entry = nullptr;
  /// What must hold for it to be reached, or null. Each `Test` in it is the index of a SpecUse.
  const python::Guard* guard = nullptr;
  /// It stands in a `try` that has a handler.
  bool caught = false;
  /// The values there are those of one caller, or of one row of a table.
  bool is_specialised = false;
};

}  // namespace spacklint
