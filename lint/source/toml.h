#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <string_view>

#include "lint/base/regex.h"

namespace spacklint {

/// Parses untrusted TOML. Throws `toml::parse_error`.
inline toml::table parse_toml(std::string_view text) {
  // toml++ limits the nesting of brackets, but not the number of parts in a dotted key. It recurses
  // for each part, so a very long key would overflow the stack.
  constexpr int kKeyParts = 32;
  static const Regex kLongKey(fmt::format(
      R"((?<![\w\\-])(?:(?:[\w-]++|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{}}})",
      kKeyParts));
  bool gave_up = false;
  const auto key = kLongKey.search(text, 0, Regex::Anchor::None, &gave_up);
  if (!key && !gave_up) return toml::parse(text);
  const auto line = 1 + std::count(text.data(), key ? (*key)[0].data() : text.data(), '\n');
  throw toml::parse_error(fmt::format("a key has more than {} parts", kKeyParts).c_str(),
                          toml::source_position{static_cast<toml::source_index>(line), 1});
}

}  // namespace spacklint
