#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "lint/spec/spec.h"

namespace spacklint {

/// Writes a variant's value in spec syntax: `+a`, `~a` or `a=b`, quoted if Spack needs that.
/// `value` is "True" or "False" for a boolean, and has commas between several values.
std::string variant_text(std::string_view name, std::string_view value);

/// Turns other spellings of true and false into "True" and "False", and leaves any other value
/// unchanged. A spec's `a=true` means `+a`, however the recipe spells the value.
std::string_view canonical_value(std::string_view value);

/// The values that `constraint` asks for, with booleans as "True" and "False". The views point into
/// `constraint`.
std::vector<std::string_view> values_of(const VariantConstraint& constraint);

}  // namespace spacklint
