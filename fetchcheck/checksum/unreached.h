#pragma once

#include <span>

#include "fetchcheck/sources/inventory.h"

namespace spacklint::fetch {

/// The old digests that stand in the targets' recipes, but that none of `sources` has: those in a
/// branch or a table's row for a host that is not evaluated, and those of a version that is
/// declared again. Their URL is seldom known, but a mirror finds them by the digest alone.
Inventory unreached_digests(const RecipeSet& recipes, std::span<const Source> sources);

}  // namespace spacklint::fetch
