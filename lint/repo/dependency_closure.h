#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>

#include "lint/base/flat_map.h"
#include "lint/repo/recipe_view.h"

namespace spacklint {

/// Whether Spack or a compiler adds the package to a graph with no `depends_on`.
bool is_injected(std::string_view name);

/// Which packages may be in a package's graph, in any configuration. It errs towards yes, and loads
/// only as many recipes as a question needs.
class DependencyClosure {
 public:
  explicit DependencyClosure(const RecipeView& view) : view_(view) {}

  /// Whether `spec[name]` or `^name` may find something from a spec of `root`.
  bool may_hold(const Recipe& root, std::string_view name);
  /// The same for `%name`.
  bool may_depend_directly(const Recipe& root, std::string_view name);
  /// Whether it may be anywhere in the graph, below build dependencies too.
  bool may_be_anywhere(const Recipe& root, std::string_view name);

 private:
  enum class Depth : std::uint8_t { Direct, Linked, Whole };

  /// A search that goes on from where the last question left it.
  struct Search {
    NameTable<bool> found;
    /// Each name that was put in `waiting`, and whether that was with its dependencies.
    NameTable<std::optional<bool>> queued;
    /// Names to open, and whether their own dependencies count.
    std::deque<std::pair<std::string_view, bool>> waiting;
    bool met_unknown = false;

    void add(std::string_view name, bool descend);
  };

  bool finds(const Recipe& root, Depth depth, std::string_view name);
  /// Settles most questions about compilers, with no list of all providers.
  bool provides_a_dependency(const Recipe& root, std::string_view name) const;
  void open(Search& search, Depth depth, std::string_view name, bool descend) const;

  RecipeView view_;
  std::map<std::pair<const Recipe*, Depth>, Search> searches_;
};

}  // namespace spacklint
