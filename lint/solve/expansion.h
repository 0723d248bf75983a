#pragma once

#include <set>

#include "lint/solve/graph.h"

namespace spacklint::solve {

/// Adds the clauses that hold while `node` is present, if that was not done before.
void expand(Graph& graph, Node& node);

/// Adds the clauses that apply to `root` only because it is a root, under the literal `is_root`.
/// The virtuals in `shared` are exempt, because another root may be their provider.
void add_root_rules(Graph& graph, Node& root, Literal is_root,
                    const std::set<std::string_view>& shared = {});

}  // namespace spacklint::solve
