#pragma once

#include <string_view>
#include <vector>

#include "lint/solve/graph.h"

namespace spacklint::solve {

/// The variant of a node, whose definitions go into the formula on first use.
VariantState& variant_of(Graph& graph, Node& node, std::string_view name);
/// `name` and `value` must outlive the graph. A boolean's values are "True" and "False".
Literal has_value(Graph& graph, Node& node, std::string_view name, std::string_view value);

}  // namespace spacklint::solve
