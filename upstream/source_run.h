#pragma once

#include "fetchcheck/checksum/origins.h"
#include "fetchcheck/evidence.h"
#include "fetchcheck/net/network.h"
#include "upstream/inspection/inspection.h"

namespace spacklint::upstream {

struct SourceOptions {
  fetch::OriginOptions origins;
  bool all_versions = false;
  /// The one version to read; empty to choose by the other options.
  std::string version;
  /// A folder with the unpacked sources of `version`, to read instead of its archive; empty for
  /// none.
  std::string folder;
  /// The folder in which sources that have been read are cached; empty for no cache.
  std::string cache_folder;
};

/// One version that has been read. This object is valid only while that version's sources are in
/// memory.
struct Inspected {
  const Inspection& present;
  /// The inspection of the same sources under the recipe before a change; null if that recipe did
  /// not have this version.
  const Inspection* former;
  /// True if a change affects the version only indirectly, as in `Reading::is_aside`.
  bool is_aside;
};
using Inspector = std::function<void(const Inspected&)>;

/// Reads the recipes' archives and commits, and passes each version to `inspect`, on several
/// threads. If a change is being checked, only the versions that it touches are read. Throws Error
/// for options that do not fit the recipes.
fetch::Evidence read_sources(const fetch::RecipeSet& recipes, const SourceOptions& options,
                             fetch::Network& network, const Inspector& inspect);

}  // namespace spacklint::upstream
