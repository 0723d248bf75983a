#pragma once

#include "fetchcheck/checksum/origins.h"
#include "fetchcheck/net/network.h"
#include "fetchcheck/run_report.h"
#include "fetchcheck/sources/inventory.h"

namespace spacklint::upstream {

struct SourceOptions {
  fetch::OriginOptions origins;
  bool all_versions = false;
  /// The one version to read; empty to choose by the other options.
  std::string version;
  /// An unpacked tree of that version, to read instead of its archive; empty for none.
  std::string folder;
  /// Empty for no cache.
  std::string cache_folder;
};

/// All of `spacklint source`. With `before`, the recipes before a change, only what that touches is
/// read, and only what it adds is reported. Throws Error for options that do not fit the recipes.
fetch::RunReport check_sources(const fetch::RecipeSet& recipes, const fetch::RecipeSet* before,
                               const SourceOptions& options, fetch::Network& network);

}  // namespace spacklint::upstream
