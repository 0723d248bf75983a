#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lint/repo/fact_store.h"
#include "lint/repo/marks.h"

namespace spacklint {

/// The packages, sorted, by a name that stands in one list of their summaries.
using Offers = std::map<std::string, std::vector<std::string>, std::less<>>;

/// Finds which recipes of the repositories have which names in the `list` of their summaries. Only
/// a recipe that has `mark`, or that imports more than the standard build systems, is evaluated. A
/// recipe that an earlier repository hides is left out.
Offers find_offers(const FactStore& store, const std::vector<const Repository*>& repositories,
                   std::string_view Summary::*list, std::uint8_t mark, unsigned jobs);

}  // namespace spacklint
