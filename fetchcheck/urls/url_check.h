#pragma once

#include <cstdint>
#include <span>

#include "fetchcheck/evidence.h"
#include "fetchcheck/urls/prober.h"

namespace spacklint::fetch {

/// Probes the links of the selected sources in order, until one of each is alive, and if
/// `try_https` the https form of those too. One result for each source. Throws NetworkDown.
std::vector<CheckedSource> probe_sources(std::span<const Source> sources, Network& network,
                                         Prober& prober, bool try_https);

/// Asks all that `spacklint urls` needs to know. Throws NetworkDown.
Evidence probe_urls(const RecipeSet& recipes, Network& network, Journal& journal, bool try_https);

}  // namespace spacklint::fetch
