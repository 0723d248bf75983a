#include "lint/spec/version_list.h"

#include <algorithm>
#include <tuple>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

bool range_satisfies(const VersionRange& a, const VersionRange& b) {
  return (a.exact || !b.exact) && b.low <= a.low && a.high <= b.high;
}

bool range_intersects(const VersionRange& a, const VersionRange& b) {
  return a.low < b.high && b.low < a.high;
}

}  // namespace

VersionRange VersionRange::exactly(const Version& version) {
  return {version.key(), version.key().just_above(), true};
}

std::optional<VersionRange> VersionRange::parse(std::string_view text) {
  text = trim(text);
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    const bool exact = text.starts_with('=');
    const auto version = Version::parse(text.substr(exact ? 1 : 0));
    if (!version || version->text().empty()) return std::nullopt;
    if (exact || version->is_git()) return exactly(*version);
    return VersionRange{version->key(), version->key_past_prefix()};
  }
  const std::string_view low = trim(text.substr(0, colon));
  const std::string_view high = trim(text.substr(colon + 1));
  if (!Version::is_valid(low) || !Version::is_valid(high)) return std::nullopt;
  VersionRange range = everything();
  if (!low.empty()) range.low = Version::parse(low)->key();
  if (!high.empty()) range.high = Version::key_past_prefix(high);
  return range;
}

VersionList::VersionList(Ranges ranges, bool git)
    : ranges_(Ranges()), constrained_(true), git_(git), was_listed_(ranges.size() > 1) {
  if (ranges.size() == 1) {
    ranges_ = std::move(ranges);
    is_empty_ = ranges_[0].is_empty();
    return;
  }
  std::sort(ranges.begin(), ranges.end(), [](const auto& a, const auto& b) {
    return std::tie(a.low, a.exact) < std::tie(b.low, b.exact);
  });
  for (const VersionRange& range : ranges) {
    VersionRange* last = ranges_.empty() ? nullptr : &ranges_.back();
    if (last != nullptr && range.exact && last->contains_key(range.low)) continue;
    if (last != nullptr && !range.exact && !last->exact && range.low <= last->high) {
      last->high = std::max(last->high, range.high);
    } else {
      ranges_.push_back(range);
    }
  }
  is_empty_ = std::ranges::all_of(ranges_, &VersionRange::is_empty);
}

std::optional<VersionList> VersionList::parse(std::string_view text) {
  Ranges ranges;
  bool git = false;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::string_view item = text.substr(begin, text.find(',', begin) - begin);
    begin += item.size() + 1;
    const auto range = VersionRange::parse(item);
    if (!range || range->is_reversed()) return std::nullopt;
    if (range->exact) {
      const std::string_view name = trim(item);
      git = git || Version::parse(name.substr(name.starts_with('=') ? 1 : 0))->is_git();
    }
    ranges.push_back(*range);
  }
  return VersionList(std::move(ranges), git);
}

bool VersionList::matches_everything() const {
  return ranges_.size() == 1 && ranges_[0] == VersionRange::everything();
}

bool VersionList::satisfies(const VersionList& other) const {
  return std::all_of(ranges().begin(), ranges().end(), [&](const auto& mine) {
    return std::any_of(other.ranges().begin(), other.ranges().end(),
                       [&](const auto& theirs) { return range_satisfies(mine, theirs); });
  });
}

bool VersionList::intersects(const VersionList& other) const {
  return std::any_of(ranges().begin(), ranges().end(), [&](const auto& mine) {
    return std::any_of(other.ranges().begin(), other.ranges().end(),
                       [&](const auto& theirs) { return range_intersects(mine, theirs); });
  });
}

VersionList VersionList::intersection(const VersionList& other) const {
  if (!constrained_) return other;
  Ranges shared;
  for (const VersionRange& a : ranges()) {
    for (const VersionRange& b : other.ranges()) {
      const VersionRange both{std::max(a.low, b.low), std::min(a.high, b.high), a.exact || b.exact};
      if (!both.is_empty()) shared.push_back(both);
    }
  }
  return VersionList(std::move(shared), git_ || other.git_);
}

}  // namespace spacklint
