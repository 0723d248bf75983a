#include "lint/spec/variant_text.h"

#include <fmt/format.h>

#include "lint/base/strings.h"

namespace spacklint {

std::string_view canonical_value(std::string_view value) {
  if (is_one_of(value, {"true", "TRUE"})) return "True";
  return is_one_of(value, {"false", "FALSE"}) ? "False" : value;
}

std::vector<std::string_view> values_of(const VariantConstraint& constraint) {
  if (constraint.is_boolean())
    return {constraint.form == VariantConstraint::Form::Enabled ? "True" : "False"};
  std::vector<std::string_view> values(constraint.values.size());
  std::ranges::transform(constraint.values, values.begin(), canonical_value);
  return values;
}

std::string variant_text(std::string_view name, std::string_view value) {
  if (is_one_of(value, {"True", "False"}))
    return fmt::format("{}{}", value == "True" ? '+' : '~', name);
  static constexpr auto needs_no_quotes = WordCharactersAnd("-+*.,:/");
  if (!value.empty() && std::ranges::all_of(value, std::cref(needs_no_quotes)))
    return fmt::format("{}={}", name, value);
  return fmt::format("{0}={2}{1}{2}", name, value, contains(value, "'") ? '"' : '\'');
}

}  // namespace spacklint
