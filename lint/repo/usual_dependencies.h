#pragma once

#include <string>
#include <string_view>

#include "lint/repo/recipe_view.h"
#include "lint/repo/walk.h"

namespace spacklint {

/// Says whether a dependency brings the package `wanted` into the graph when nobody asks for more
/// than its `depends_on` does: with default variants, at any version, and whichever provider is
/// chosen. When in doubt it answers yes.
class UsualDependencies {
 public:
  UsualDependencies(const RecipeView& view, std::string_view wanted);

  /// Whether `spec[wanted]` finds the wanted package through this dependency of the spec.
  bool brings(const DependencyDirective& dependency);
  /// Whether the search has reached its limit on visits, after which `brings` answers yes.
  bool ran_out() const;

 private:
  /// Whether a node that the walk has just expanded brings the wanted package by itself, whatever
  /// lies below it.
  bool settles(const Walk::Stop& stop) const;
  /// Marks the expanded stop `number` if it, or the stops below it, bring the wanted package. The
  /// mark then spreads to the stops above it.
  void update(std::size_t number);

  const Index& index_;
  std::string_view wanted_;
  /// The `DependencyType`s below which `spec[wanted]` searches.
  std::uint8_t seen_types_;
  Walk walk_;
  std::string_view own_name_;
  /// Whether each stop of the walk is known to bring the wanted package, by the stop's number.
  std::vector<bool> is_bringing_;
};

}  // namespace spacklint
