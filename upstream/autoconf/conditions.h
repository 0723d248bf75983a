#pragma once

#include <optional>
#include <span>
#include <string>

/// The shell's `test` and `case`. A text that is not known is nothing, as is a result.
namespace spacklint::upstream::autoconf {

using Text = std::optional<std::string>;

/// Stands in a text for the name of the processor, which differs from host to host.
constexpr char kProcessor = '\x06';

std::optional<bool> run_test(std::span<const Text> words);
std::optional<bool> matches(const Text& text, const Text& pattern);

}  // namespace spacklint::upstream::autoconf
