#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lint/repo/fact_store.h"
#include "lint/repo/marks.h"

namespace spacklint {

/// Maps a name, such as a virtual's, to the sorted packages that have it in one list of their
/// `Summary`.
using Offers = std::map<std::string, std::vector<std::string>, std::less<>>;

/// Maps each name in the member `list` of the recipes' summaries to the packages that have it. A
/// recipe is evaluated only if it has `mark`, or imports more than the standard build systems. A
/// recipe that an earlier repository overrides is left out.
Offers find_offers(const FactStore& store, const std::vector<const Repository*>& repositories,
                   std::string_view Summary::*list, std::uint8_t mark, unsigned jobs);

}  // namespace spacklint
