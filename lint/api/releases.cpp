#include "lint/api/releases.h"

#include <fmt/format.h>

#include <vector>

#include "lint/base/error.h"
#include "lint/base/strings.h"

namespace spacklint::api {
namespace {

/// The release that `version` belongs to: a patch release has the API of its series.
Releases series_of(std::string_view version) {
  const auto patch = version.find('.', version.find('.') + 1);
  const bool is_well_formed = patch == std::string_view::npos ||
                              (patch + 1 < version.size() && is_digit(version[patch + 1]));
  const Releases found = is_well_formed ? release(version.substr(0, patch)) : 0;
  if (found == 0) {
    throw Error(fmt::format(
        "'{}' is not a release of Spack that spacklint knows; give one from {} to {}, or a range "
        "such as 1.0:{}",
        version, kReleaseNames.front(), kReleaseNames.back(), kReleaseNames.back()));
  }
  return found;
}

}  // namespace

Releases releases_in(std::string_view range) {
  Releases all = 0;
  for (const auto part : split(range, ',')) {
    const auto colon = part.find(':');
    if (colon == std::string_view::npos) {
      all |= series_of(trim(part));
      continue;
    }
    const auto low = trim(part.substr(0, colon));
    const auto high = trim(part.substr(colon + 1));
    const Releases from = low.empty() ? kEveryRelease : ~(series_of(low) - 1);
    const Releases up_to = high.empty() ? kEveryRelease : (series_of(high) << 1) - 1;
    if ((from & up_to) == 0) {
      throw Error(fmt::format("the range of releases '{}' is empty; put the older first", part));
    }
    all |= from & up_to;
  }
  return all;
}

std::string describe(Releases releases) {
  const auto has = [&](std::size_t i) { return (releases & kEveryRelease) >> i & 1; };
  std::vector<std::string> runs;
  for (std::size_t first = 0; first < kReleaseNames.size(); ++first) {
    if (!has(first)) continue;
    std::size_t last = first;
    while (has(last + 1)) ++last;
    if (last < first + 2) {
      runs.emplace_back(kReleaseNames[first]);
    } else {
      runs.push_back(fmt::format("{} to {}", kReleaseNames[first], kReleaseNames[last]));
      first = last;
    }
  }
  if (runs.empty()) return "no release of Spack";
  std::string text = "Spack " + runs.front();
  for (std::size_t i = 1; i < runs.size(); ++i) {
    text += (i + 1 == runs.size() ? " and " : ", ") + runs[i];
  }
  return text;
}

}  // namespace spacklint::api
