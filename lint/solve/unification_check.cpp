#include <algorithm>
#include <map>

#include "lint/base/strings.h"
#include "lint/solve/checks.h"
#include "lint/solve/dependencies.h"

namespace spacklint::solve {
namespace {

// A unification set consists of its starting nodes and all that lies below them by link and run
// edges. The root starts one set. A build-only dependency starts its own set if it is a tool that
// may have two nodes, and otherwise joins a common build set.
constexpr int kRootSet = -1;
constexpr int kCommonBuildSet = -2;

Literal in_set(Graph& graph, const Node& node, int set) { return graph.mark(node, "set", set); }

bool is_build_only(const Model& model, const Arc& arc) {
  return std::ranges::none_of(model.arcs_from(*arc.from), [&](const Arc& other) {
    return other.to == arc.to && other.is_linked;
  });
}

/// Adds the clauses that put `members` into the unification set `set`, along the edges that the
/// model has. `entries` are the build-only edges that start the set.
void add_membership(Graph& graph, const Model& model, int set,
                    const std::vector<const Arc*>& entries, const std::vector<Node*>& members) {
  Formula& formula = graph.formula;
  if (set == kRootSet) {
    for (const Model::Top& root : model.roots())
      formula.require_once(root.because, {in_set(graph, *root.node, set)});
  }
  for (const Arc* arc : entries) {
    Conjunction build_only = {arc->link->active, arc->chosen};
    for (const Route& route : routes(graph, *arc->from, arc->to->package)) {
      if (route.to == arc->to)
        build_only.push_back(-formula.all_of({route.link->is_linked, route.chosen}));
    }
    formula.require_once(build_only, {in_set(graph, *arc->to, set)});
  }
  for (const Node* member : members) {
    for (const Arc& arc : model.arcs_from(*member)) {
      if (!arc.is_linked) continue;
      formula.require_once({in_set(graph, *member, set), arc.link->is_linked, arc.chosen},
                           {in_set(graph, *arc.to, set)});
    }
  }
}

/// Whether the node may clash with another node of its package in one unification set. Without a
/// site, an external stands for whatever the host has, so it never clashes with a built node.
bool may_be_a_duplicate(const Graph& graph, const Node& node) {
  return node.is_second ||
         (graph.site != nullptr && !node.is_built() && node.package.most_nodes > 1);
}

/// Adds clauses against each duplicate node and each foreign conflict among the members of a
/// unification set. Returns whether it found any.
bool forbid_clashes(Graph& graph, int set, const std::vector<Node*>& members) {
  bool has_clash = false;
  const auto forbid = [&](const Node& one, const Node& other, Literal when, const Cause& cause) {
    if (!graph.formula.holds(when) || !contains(members, &other)) return;
    graph.formula.require_once({when, in_set(graph, one, set), in_set(graph, other, set)}, {},
                               cause);
    has_clash = true;
  };
  for (const Node* member : members) {
    if (may_be_a_duplicate(graph, *member)) {
      for (const Node* other : graph.nodes_of(member->package)) {
        if (other != member && (graph.site != nullptr || other->role == member->role))
          forbid(*member, *other, kTrue, {Cause::Kind::OneNode, &member->package});
      }
    }
    for (const ForeignConflict& conflict : member->foreign_conflicts) {
      forbid(*member, *conflict.other, conflict.holds,
             {Cause::Kind::Conflict, &member->package, conflict.directive});
    }
  }
  return has_clash;
}

}  // namespace

Literal in_root_set(Graph& graph, const Node& node) { return in_set(graph, node, kRootSet); }

void add_root_set(Graph& graph, const Model& model) {
  add_membership(graph, model, kRootSet, {}, model.root_set());
}

void check_unification(Graph& graph, const Model& model) {
  const auto may_clash = [&](const Node* node) {
    return may_be_a_duplicate(graph, *node) ||
           std::ranges::any_of(node->foreign_conflicts,
                               [&](const auto& each) { return graph.formula.holds(each.holds); });
  };
  if (std::ranges::none_of(model.nodes(), may_clash)) return;
  std::map<int, std::vector<const Arc*>> entries = {{kRootSet, {}}};
  for (const Arc& arc : model.arcs()) {
    if (!arc.is_linked && is_build_only(model, arc))
      entries[arc.to->package.builds_apart ? arc.to->number : kCommonBuildSet].push_back(&arc);
  }
  for (const auto& [set, arcs] : entries) {
    std::vector<Node*> starts(arcs.size());
    std::ranges::transform(arcs, starts.begin(), &Arc::to);
    const std::vector<Node*> members =
        set == kRootSet ? model.root_set() : model.below(starts, true);
    if (forbid_clashes(graph, set, members)) add_membership(graph, model, set, arcs, members);
  }
}

}  // namespace spacklint::solve
