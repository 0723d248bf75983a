#pragma once

#include "fetchcheck/checksum/origins.h"
#include "fetchcheck/evidence.h"
#include "fetchcheck/net/network.h"
#include "fetchcheck/sources/journal.h"

namespace spacklint::fetch {

/// All of `spacklint checksum verify`: gives each selected source a verdict.
Evidence verify_checksums(const RecipeSet& recipes, const OriginOptions& options, Network& network,
                          Journal& journal);

}  // namespace spacklint::fetch
