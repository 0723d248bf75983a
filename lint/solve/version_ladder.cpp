#include "lint/solve/version_ladder.h"

#include <algorithm>

namespace spacklint::solve {

Literal VersionLadder::at_least(VersionKey key) {
  const VersionRange everything = VersionRange::everything();
  if (key <= everything.low) return kTrue;
  if (key >= everything.high) return -kTrue;
  if (package_ != nullptr) {
    // Round the bound up to the next release, so that all bounds between the same two releases
    // share one literal.
    const std::vector<Release>& releases = package_->releases;
    const auto next = std::ranges::lower_bound(releases, key, {}, &Release::key);
    if (next == releases.end()) return -kTrue;
    if (next == releases.begin()) return kTrue;
    key = next->key;
  }
  const auto [bound, is_new] = bounds_.try_emplace(key);
  if (!is_new) return bound->second;
  const Literal literal = bound->second =
      formula_.choice(scope_, Rank::Version, package_ == nullptr || key <= package_->preferred_key);
  if (bound != bounds_.begin()) formula_.require({literal}, {std::prev(bound)->second});
  if (std::next(bound) != bounds_.end()) formula_.require({std::next(bound)->second}, {literal});
  return literal;
}

Conjunction VersionLadder::within(const VersionList& versions) {
  const VersionList::Ranges& ranges = versions.ranges();
  if (ranges.size() == 1) return {at_least(ranges[0].low), -at_least(ranges[0].high)};
  Literals each;
  each.reserve(ranges.size());
  for (const VersionRange& range : ranges)
    each.push_back(formula_.all_of({at_least(range.low), -at_least(range.high)}));
  return {formula_.any_of(std::move(each))};
}

Conjunction VersionLadder::among(std::size_t first, std::size_t last) {
  const std::vector<Release>& releases = package_->releases;
  return {at_least(releases[first].key),
          last + 1 < releases.size() ? -at_least(releases[last + 1].key) : kTrue};
}

Conjunction VersionLadder::around(VersionKey key) const {
  const auto above = bounds_.upper_bound(key);
  return {above != bounds_.begin() ? std::prev(above)->second : kTrue,
          above != bounds_.end() ? -above->second : kTrue};
}

std::span<const Release> VersionLadder::alike(std::span<const Release> releases,
                                              VersionKey key) const {
  const auto from = [&](VersionKey bound) {
    return std::ranges::lower_bound(releases, bound, {}, &Release::key);
  };
  const auto above = bounds_.upper_bound(key);
  return {above != bounds_.begin() ? from(std::prev(above)->first) : releases.begin(),
          above != bounds_.end() ? from(above->first) : releases.end()};
}

VersionKey VersionLadder::reached() const {
  const auto highest = std::find_if(bounds_.rbegin(), bounds_.rend(), [&](const auto& bound) {
    return formula_.holds(bound.second);
  });
  return highest != bounds_.rend() ? highest->first : VersionKey();
}

}  // namespace spacklint::solve
