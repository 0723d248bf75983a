#pragma once

#include "lint/facts/condition.h"
#include "lint/recipe/host.h"
#include "upstream/metadata/need.h"

namespace spacklint::upstream {

/// A requirement as PEP 508 writes it; nothing if it is none.
std::optional<Need> parse_requirement(std::string_view text, Line line);

/// Makes the need hold only where `marker` does too. An extra that it tests becomes the need's.
void add_marker(Need& need, std::string_view marker);

/// Whether an environment marker holds for CPython on `host`, with the need's extra. `python` is
/// empty if it is not known.
Truth marker_holds(std::string_view marker, const Numbers& python, const Host& host = kHosts[0]);

/// Python's `os.name`.
constexpr std::string_view os_name_on(const Host& host) {
  return host.system == "Windows" ? "nt" : "posix";
}

/// In lower case, with a dash for each `_` and `.`.
std::string normal_name(std::string_view name);

}  // namespace spacklint::upstream
