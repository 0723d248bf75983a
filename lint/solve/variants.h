#pragma once

#include <string_view>
#include <vector>

#include "lint/solve/graph.h"

namespace spacklint::solve {

/// The variant of a node, whose definitions go into the formula on first use.
VariantState& variant_of(Graph& graph, Node& node, std::string_view name);
/// `name` and `value` must outlive the graph. A boolean's values are "True" and "False".
Literal has_value(Graph& graph, Node& node, std::string_view name, std::string_view value);

/// The values that a constraint asks for.
std::vector<std::string_view> values_of(const VariantConstraint& constraint);
/// Empty if they are not known.
std::vector<std::string_view> default_values(const VariantDirective& definition);
/// Those that it names, though it may take others.
std::vector<std::string_view> listed_values(const VariantDirective& definition);
/// Whether the definition may take the value, under some condition.
bool may_take(const VariantDirective& definition, std::string_view value);
/// `+a`, `~a` or `a=b`.
std::string spell_variant(std::string_view name, std::string_view value);

}  // namespace spacklint::solve
