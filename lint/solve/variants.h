#pragma once

#include <string_view>
#include <vector>

#include "lint/solve/encoder.h"

namespace spacklint::solve {

/// The variant of a node, whose definitions go into the formula on first use.
VariantState& variant_of(Encoder& encoder, Node& node, std::string_view name);
/// `name` and `value` must outlive the encoder. A boolean's values are "True" and "False".
Literal has_value(Encoder& encoder, Node& node, std::string_view name, std::string_view value);

}  // namespace spacklint::solve
