#pragma once

#include <cstdint>
#include <span>

#include "fetchcheck/evidence.h"
#include "fetchcheck/urls/prober.h"

namespace spacklint::fetch {

/// Probes the links of each selected source in order, until one is alive. With `try_https`, also
/// probes the https form of that link. Returns one result for each source. Throws NetworkDown.
std::vector<CheckedSource> probe_sources(std::span<const Source> sources, Network& network,
                                         Prober& prober, bool try_https);

/// Probes the recipes' URLs for `spacklint urls`, and returns the results. Throws NetworkDown.
Evidence probe_urls(const RecipeSet& recipes, Network& network, Journal& journal, bool try_https);

}  // namespace spacklint::fetch
