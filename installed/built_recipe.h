#pragma once

#include "lint/facts/concrete_graph.h"
#include "lint/repo/index.h"
#include "upstream/metadata/need.h"

namespace spacklint::installed {

/// A concrete spec beside the recipe of its first node. The recipe may have changed since the
/// solve.
class BuiltRecipe {
 public:
  using Edge = ConcreteNode::Edge;
  using Lines = std::vector<const DependencyDirective*>;

  BuiltRecipe(const ConcreteGraph& concrete, const Recipe* written, const Index& packages)
      : graph(concrete),
        recipe(written != nullptr && !written->problem ? written : nullptr),
        index(packages) {}

  const ConcreteGraph& graph;
  /// Null if none is at hand that loads.
  const Recipe* const recipe;
  const Index& index;

  const ConcreteNode& package() const { return graph.nodes.front(); }
  bool has_build_system(std::string_view name) const { return package().has_build_system(name); }
  /// Whether the recipe has a variant that this build leaves off, or that chooses among parts.
  bool may_lack_parts() const;

  /// The package's own edge to a package, or to the provider of a virtual; null if there is none.
  const Edge* edge_to(std::string_view name) const;
  /// The names by which a recipe may ask for the node: its own, and its virtuals in this spec.
  std::vector<std::string_view> names_of(std::size_t node) const;
  /// The package or virtual that stands for the need; empty if neither the index nor the spec has
  /// one.
  std::string package_for(const upstream::Need& need) const;
  /// Whether the node may be, or hold, what is needed. `package` is the result of `package_for`.
  bool may_meet(std::size_t node, const upstream::Need& need, std::string_view package) const;
  /// Whether the node's version is surely outside the need's bounds.
  bool misses_bounds(std::size_t node, const upstream::Need& need) const;

  /// The recipe's lines on one of the names, in this build or in any other.
  Lines lines_on(const std::vector<std::string_view>& names) const;
  /// Whether the directive's condition holds for this build.
  Truth applies(const Directive& directive) const;
  /// Where the recipe's methods make a build option, by the name that the build's log has for it.
  /// There is no place if they compute the name.
  Place place_of_option(std::string_view name, const MethodUses& methods) const;
  /// The `listed_strings` of the recipe, if there is one.
  std::vector<const Text*> attribute(std::string_view name) const;
};

}  // namespace spacklint::installed
