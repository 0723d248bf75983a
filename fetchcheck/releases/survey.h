#pragma once

#include <span>
#include <string>
#include <vector>

#include "fetchcheck/evidence.h"
#include "fetchcheck/releases/channel.h"
#include "fetchcheck/sources/journal.h"

namespace spacklint::fetch {

struct SurveyOptions : IndexOptions {
  bool takes_prereleases = false;
};

/// A release that upstream lists.
struct Published {
  Version version;
  bool is_prerelease = false;
  /// The release's URL, sha256, tag and commit. Each is empty if the listing does not give it.
  std::string url{};
  std::string sha256{};
  std::string tag{};
  std::string commit{};
};

/// What upstream lists of one recipe's releases.
struct Survey {
  const Recipe* recipe = nullptr;
  /// The highest numbered version that the recipe declares; null if it has none.
  const VersionDirective* newest = nullptr;
  /// The releases that the recipe does not declare, the highest first.
  std::vector<Published> lacking{};
  /// The files that an index has of the versions that the recipe does declare.
  std::vector<Published> declared{};
  /// The URL of the page that listed the releases, without credentials.
  std::string asked{};
  /// True if the releases come from a Python index or from CRAN, whose URLs are to be preferred.
  bool is_from_an_index = false;
  /// Why the releases are not known; empty if they are.
  std::string obstacle{};
  /// False if the recipe names no place that could be asked.
  bool has_channel = false;

  /// The highest release above `newest`; null if there is none.
  const Published* latest(bool takes_prereleases) const;
};

/// Asks upstream for the releases of each recipe. The `journal` keeps each answer.
std::vector<Survey> survey_releases(std::span<const Recipe* const> recipes,
                                    const IndexOptions& indexes, Network& network, Journal& journal,
                                    Evidence& evidence, unsigned jobs);

}  // namespace spacklint::fetch
