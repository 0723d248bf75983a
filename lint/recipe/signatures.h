#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "lint/api/table.h"

namespace spacklint {

/// The parameters of a directive, or of another function for class bodies, over all releases.
struct Signature {
  std::string_view name;
  /// The `Fact` bits for what the directive declares.
  std::uint8_t facts = 0;
  /// The parameters that have an effect in some release. In the newest release, the first
  /// `positional` of them may be passed by position, in this order.
  std::vector<std::string_view> parameters{};
  /// For each of `parameters`, the releases that take it.
  std::vector<api::Releases> taken_in{};
  std::vector<std::string_view> required{};
  std::size_t positional = 0;
  /// The releases that have the function.
  api::Releases releases = 0;
  /// The releases in which the function takes `*args`.
  api::Releases variadic_in = 0;
  /// The releases in which the function takes `**kwargs`.
  api::Releases any_keyword_in = 0;

  bool is_variadic() const { return (variadic_in & api::kNewestRelease) != 0; }

  /// Reads the function's rows of the API table.
  static Signature of(std::string_view function);
};

std::span<const Signature> directive_signatures();

}  // namespace spacklint
