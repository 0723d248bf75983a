#pragma once

#include "lint/facts/concrete_graph.h"
#include "lint/repo/index.h"
#include "upstream/metadata/need.h"

namespace spacklint::installed {

/// A concrete spec together with the recipe of its root package. The recipe may have changed since
/// the spec was concretized.
class BuiltRecipe {
 public:
  using Edge = ConcreteNode::Edge;
  using Lines = std::vector<const DependencyDirective*>;

  BuiltRecipe(const ConcreteGraph& concrete, const Recipe* written, const Index& packages)
      : graph(concrete),
        recipe(written != nullptr && !written->problem ? written : nullptr),
        index(packages) {}

  const ConcreteGraph& graph;
  /// The root package's recipe. It is null if the recipe is not available or does not load.
  const Recipe* const recipe;
  const Index& index;

  const ConcreteNode& package() const { return graph.nodes.front(); }
  bool has_build_system(std::string_view name) const { return package().has_build_system(name); }
  /// Whether this build may leave out parts of the package. It may if the recipe is unknown, or has
  /// a variant of its own that is off or is not boolean.
  bool may_lack_parts() const;

  /// The root package's edge to the package `name`, or to the provider of the virtual `name`.
  /// Returns null if there is no such edge.
  const Edge* edge_to(std::string_view name) const;
  /// The names by which a recipe may ask for the node: its package's name, and the virtuals that it
  /// provides in this spec.
  std::vector<std::string_view> names_of(std::size_t node) const;
  /// The name of the package or virtual that would satisfy `need`, or an empty string if none is
  /// known.
  std::string package_for(const upstream::Need& need) const;
  /// Whether the node may be, or contain, what `need` asks for. `package` is the result of
  /// `package_for`.
  bool may_meet(std::size_t node, const upstream::Need& need, std::string_view package) const;
  /// Whether the node's version is surely outside the need's bounds.
  bool misses_bounds(std::size_t node, const upstream::Need& need) const;

  /// The recipe's dependencies on any of `names`, whether or not they apply to this build.
  Lines lines_on(const std::vector<std::string_view>& names) const;
  /// Whether the directive's condition holds for this build.
  Truth applies(const Directive& directive) const;
  /// The place where the recipe's methods pass the build option that the log calls `name`. The
  /// place is empty if the methods compute the name.
  Place place_of_option(std::string_view name, const MethodUses& methods) const;
  /// The known strings in the recipe's list attribute `name`. It is empty if there is no recipe.
  std::vector<const Text*> attribute(std::string_view name) const;
};

}  // namespace spacklint::installed
