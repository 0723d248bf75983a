#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>

#include "lint/repo/recipe_view.h"
#include "lint/repo/walk.h"

namespace spacklint {

/// Whether Spack or a compiler adds the package to a graph with no `depends_on`.
bool is_injected(std::string_view name);

/// Says which packages may be in a package's graph, in any configuration. When in doubt it answers
/// yes. It loads only as many recipes as a question needs.
class DependencyClosure {
 public:
  explicit DependencyClosure(const RecipeView& view) : view_(view) {}

  /// Whether `spec[name]` or `^name` may find something from a spec of `root`.
  bool may_hold(const Outline& root, std::string_view name);
  /// Whether `%name` may find something from a spec of `root`.
  bool may_depend_directly(const Outline& root, std::string_view name);
  /// Whether `name` may be anywhere in the graph of `root`, even below build dependencies.
  bool may_be_anywhere(const Outline& root, std::string_view name);

 private:
  enum class Depth : std::uint8_t { Direct, Linked, Whole };

  /// The state of a walk through the graph, kept so that the next question can resume it.
  struct Search {
    Walk walk;
    bool met_unknown = false;
  };

  bool finds(const Outline& root, Depth depth, std::string_view name);
  /// Whether the package `name` provides a virtual that `root` depends on. This answers most
  /// questions about compilers without listing all providers.
  bool provides_a_dependency(const Outline& root, std::string_view name) const;

  RecipeView view_;
  std::map<std::pair<const Outline*, Depth>, Search> searches_;
};

}  // namespace spacklint
