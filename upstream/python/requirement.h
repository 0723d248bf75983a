#pragma once

#include "lint/facts/condition.h"
#include "upstream/metadata/need.h"

namespace spacklint::upstream {

/// A requirement as PEP 508 writes it; nothing if it is none.
std::optional<Need> parse_requirement(std::string_view text, Line line);

/// Whether an environment marker holds for CPython on Linux. `python` is empty if it is not known.
Truth marker_holds(std::string_view marker, const Numbers& python);

/// In lower case, with a dash for each `_` and `.`.
std::string normal_name(std::string_view name);

}  // namespace spacklint::upstream
