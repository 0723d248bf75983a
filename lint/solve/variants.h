#pragma once

#include <string_view>
#include <vector>

#include "lint/solve/encoder.h"

namespace spacklint::solve {

/// The state of one variant of a node. The variant's definitions are encoded on first use.
VariantState& variant_of(Encoder& encoder, Node& node, std::string_view name);
/// The literal that is true if the node's variant `name` has `value`. A boolean's values are "True"
/// and "False". Both strings must outlive the encoder.
Literal has_value(Encoder& encoder, Node& node, std::string_view name, std::string_view value);

}  // namespace spacklint::solve
