#pragma once

#include <string>
#include <string_view>

#include "lint/base/string_map.h"
#include "lint/repo/recipe_view.h"

namespace spacklint {

/// Whether a dependency brings the package `wanted` along, when nobody asks for more than its
/// `depends_on` does: with default variants, at any version, and whichever provider is chosen.
/// It errs towards yes.
class UsualDependencies {
 public:
  UsualDependencies(const RecipeView& view, std::string_view wanted)
      : view_(view), wanted_(wanted) {}

  /// Whether `spec[wanted]` finds it through this dependency of the spec.
  bool brings(const DependencyDirective& dependency);
  /// Whether it gave up, and said yes.
  bool ran_out() const;

 private:
  bool is_seen_below(const DependencyDirective& dependency) const;
  /// Whether the package or virtual `name` is `wanted`, or with `descend` depends on it.
  bool reaches(std::string_view name, const Spec& request, bool descend);
  bool recipe_reaches(const Recipe& recipe, const Spec& request, bool descend);

  RecipeView view_;
  std::string_view wanted_;
  /// By `RequestKey`, which ends in a `^` for a search that descends.
  StringMap<bool> known_;
};

}  // namespace spacklint
