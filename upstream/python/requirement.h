#pragma once

#include "lint/facts/condition.h"
#include "lint/recipe/host.h"
#include "upstream/metadata/need.h"

namespace spacklint::upstream {

/// Parses a PEP 508 requirement. Returns nothing if the text is not one.
std::optional<Need> parse_requirement(std::string_view text, Line line);

/// Restricts the need to where the environment marker `marker` holds. If the marker tests for an
/// extra, the need belongs to that extra.
void add_marker(Need& need, std::string_view marker);

/// Whether an environment marker holds for CPython on `host`, assuming that the extra which it
/// tests for is chosen. `python` is the version, or empty if that is not known.
Truth marker_holds(std::string_view marker, const Numbers& python, const Host& host = kHosts[0]);

/// Python's `os.name`.
constexpr std::string_view os_name_on(const Host& host) {
  return host.system == "Windows" ? "nt" : "posix";
}

/// Normalises a Python project's name to lower case, with a dash for each `_` and `.`.
std::string normal_name(std::string_view name);

}  // namespace spacklint::upstream
