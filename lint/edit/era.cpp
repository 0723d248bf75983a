#include "lint/edit/era.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <vector>

namespace spacklint {
namespace {

bool holds(const std::string& range, const Version& version) {
  const auto parsed = VersionRange::parse(range);
  return parsed && parsed->contains_key(version.key());
}

/// Returns `version` as a lower bound. Each trailing ".0" is dropped as long as the bound still
/// excludes `below`.
std::string lower_bound_of(const Version& version, const Version& below) {
  std::string bound = version.text();
  while (bound.ends_with(".0") && !holds(bound.substr(0, bound.size() - 2) + ":", below))
    bound.resize(bound.size() - 2);
  return bound;
}

/// Returns an upper bound that includes `version` and excludes `above`. It is empty if only an
/// exact `=` version can do that.
std::string upper_bound_of(const Version& version, const Version& above) {
  // Prefer the bound just below `above`. It leaves no gap, so a release that is declared later
  // falls into one of the two ranges.
  std::vector<std::string> choices;
  const std::string low = lower_bound_of(above, version);
  const std::size_t last = low.find_last_not_of("0123456789") + 1;
  if (long number = 0;
      std::from_chars(&low[last], &low[low.size()], number).ec == std::errc() && number > 0)
    choices.push_back(low.substr(0, last) + std::to_string(number - 1));
  for (std::size_t count = 1; count <= version.release().size(); ++count)
    choices.push_back(prefix_of(version, count));
  choices.insert(choices.end(), {version.text(), version.text() + ".0"});
  for (const std::string& bound : choices) {
    if (holds(":" + bound, version) && !holds(":" + bound, above)) return bound;
  }
  return "";
}

std::string range_text(std::string_view low, std::string_view high) {
  return low == high ? std::string(low) : fmt::format("{}:{}", low, high);
}

}  // namespace

std::string prefix_of(const Version& version, std::size_t count) {
  const std::vector<Version::Component> parts = version.release();
  if (count >= parts.size()) return version.text();
  const std::string_view last = parts[count - 1].text;
  return {version.text().data(), last.data() + last.size()};
}

Era::Era(const PackageFacts& recipe, const Version& release) : first(release) {
  for (const VersionDirective* each : recipe.ordered_versions) {
    if (!is_numbered(each->version)) continue;
    if (each->version > first) next = each;
    if (each->version < first && previous == nullptr) previous = each;
  }
}

std::string Era::range() const {
  const std::string low = previous != nullptr ? lower_bound_of(first, previous->version) : "";
  const std::string high = next != nullptr ? upper_bound_of(first, next->version) : "";
  return next != nullptr && high.empty() ? "=" + first.text() : range_text(low, high);
}

std::string Era::taken_from(std::string_view list, const VersionList& covered) const {
  std::vector<std::string> left;
  for (std::string_view item : split(list, ',')) {
    item = trim(item);
    if (!holds(std::string(item), first)) {
      left.emplace_back(item);
      continue;
    }
    const auto keeps = [&](const VersionDirective* side) {
      return side != nullptr && covered.contains(side->version) &&
             holds(std::string(item), side->version);
    };
    if (keeps(previous)) {
      const std::string high = upper_bound_of(previous->version, first);
      left.push_back(high.empty() ? "=" + previous->version.text()
                                  : range_text(item.substr(0, item.find(':')), high));
    }
    if (keeps(next))
      left.push_back(
          range_text(lower_bound_of(next->version, first), item.substr(item.find(':') + 1)));
  }
  return fmt::format("{}", fmt::join(left, ","));
}

std::optional<std::string> respelt(std::string_view text, const Version& from, const Version& to) {
  for (const std::string_view dot : {".", "_", "-", ""}) {
    const std::string spelling = replace_all(from.text(), ".", dot);
    if (contains(text, spelling))
      return replace_all(text, spelling, replace_all(to.text(), ".", dot));
  }
  return std::nullopt;
}

}  // namespace spacklint
