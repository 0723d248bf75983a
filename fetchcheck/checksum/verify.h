#pragma once

#include "fetchcheck/checksum/origins.h"
#include "fetchcheck/evidence.h"
#include "fetchcheck/net/network.h"
#include "fetchcheck/sources/journal.h"

namespace spacklint::fetch {

/// Does the work of `spacklint checksum verify`, which compares each selected source with its
/// checksum.
Evidence verify_checksums(const RecipeSet& recipes, const OriginOptions& options, Network& network,
                          Journal& journal);

}  // namespace spacklint::fetch
