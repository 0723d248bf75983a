#pragma once

#include <optional>
#include <span>
#include <string>

/// Evaluates the shell's `test` command and the patterns of `case`. An unknown text or result is
/// `std::nullopt`.
namespace spacklint::upstream::autoconf {

using Text = std::optional<std::string>;

/// A placeholder character for the name of the processor, which differs from host to host.
constexpr char kProcessor = '\x06';

std::optional<bool> run_test(std::span<const Text> words);
std::optional<bool> matches(const Text& text, const Text& pattern);

}  // namespace spacklint::upstream::autoconf
