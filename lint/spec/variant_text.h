#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "lint/spec/spec.h"

namespace spacklint {

/// A variant's setting as a spec has it: `+a`, `~a` or `a=b`, quoted if Spack needs that. A
/// boolean's values are "True" and "False", and several values are joined by commas.
std::string variant_text(std::string_view name, std::string_view value);

/// A spec's `a=true` means `+a`, however the recipe spells the value. This gives "True" and
/// "False".
std::string_view canonical_value(std::string_view value);

/// The canonical values that a constraint asks for. They point into it.
std::vector<std::string_view> values_of(const VariantConstraint& constraint);

}  // namespace spacklint
