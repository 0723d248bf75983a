#pragma once

#include <set>

#include "lint/solve/graph.h"

namespace spacklint::solve {

/// Adds the clauses that hold while `node` is present, if that was not done before.
void expand(Graph& graph, Node& node);

/// Adds those that hold for a node because it is a root, which `is_root` says. The virtuals that
/// are `shared` may have another root as their provider.
void add_root_rules(Graph& graph, Node& root, Literal is_root,
                    const std::set<std::string_view>& shared = {});

}  // namespace spacklint::solve
