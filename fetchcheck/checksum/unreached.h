#pragma once

#include <span>

#include "fetchcheck/sources/inventory.h"

namespace spacklint::fetch {

/// Finds the digests other than sha256 that are written in the targets' recipes, but that none of
/// `sources` has. They are in a branch or a table's row for a host that is not evaluated, or belong
/// to a version that is declared again. Their URL is seldom known, but a mirror finds a file by its
/// digest alone.
Inventory unreached_digests(const RecipeSet& recipes, std::span<const Source> sources);

}  // namespace spacklint::fetch
