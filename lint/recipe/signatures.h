#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lint/recipe/recipe.h"

namespace spacklint {

/// The parameters of one of Spack's directives.
struct Signature {
  std::string_view name;
  /// The `Fact`s that it declares.
  std::uint8_t facts = 0;
  /// In order; the first `positional` of them may be given without their keyword.
  std::vector<std::string_view> parameters;
  std::size_t positional = 0;
  /// It takes any number of positional arguments, and its parameters are keywords only.
  bool variadic = false;
};

std::span<const Signature> signatures();
/// `directive` must be one of them.
const Signature& signature_of(std::string_view directive);

}  // namespace spacklint
