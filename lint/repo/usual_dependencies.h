#pragma once

#include <string>
#include <string_view>

#include "lint/repo/recipe_view.h"
#include "lint/repo/walk.h"

namespace spacklint {

/// Whether a dependency brings the package `wanted` along, when nobody asks for more than its
/// `depends_on` does: with default variants, at any version, and whichever provider is chosen.
/// It errs towards yes.
class UsualDependencies {
 public:
  UsualDependencies(const RecipeView& view, std::string_view wanted);

  /// Whether `spec[wanted]` finds it through this dependency of the spec.
  bool brings(const DependencyDirective& dependency);
  /// Whether it gave up, and said yes.
  bool ran_out() const;

 private:
  /// Whether a stop that has just been opened brings the package by itself.
  bool settles(const Walk::Stop& stop) const;
  /// Marks an open stop as bringing the package if the stops below it do, and then those above it.
  void update(std::size_t number);

  const Index& index_;
  std::string_view wanted_;
  /// The `DependencyType`s below which `spec[wanted]` searches.
  std::uint8_t seen_types_;
  Walk walk_;
  std::string_view own_name_;
  /// By the number of a stop.
  std::vector<bool> is_bringing_;
};

}  // namespace spacklint
