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

/// Which packages may be in a package's graph, in any configuration. It errs towards yes, and loads
/// only as many recipes as a question needs.
class DependencyClosure {
 public:
  explicit DependencyClosure(const RecipeView& view) : view_(view) {}

  /// Whether `spec[name]` or `^name` may find something from a spec of `root`.
  bool may_hold(const Outline& root, std::string_view name);
  /// The same for `%name`.
  bool may_depend_directly(const Outline& root, std::string_view name);
  /// Whether it may be anywhere in the graph, below build dependencies too.
  bool may_be_anywhere(const Outline& root, std::string_view name);

 private:
  enum class Depth : std::uint8_t { Direct, Linked, Whole };

  /// A walk that goes on from where the last question left it.
  struct Search {
    Walk walk;
    bool met_unknown = false;
  };

  bool finds(const Outline& root, Depth depth, std::string_view name);
  /// Settles most questions about compilers, with no list of all providers.
  bool provides_a_dependency(const Outline& root, std::string_view name) const;

  RecipeView view_;
  std::map<std::pair<const Outline*, Depth>, Search> searches_;
};

}  // namespace spacklint
