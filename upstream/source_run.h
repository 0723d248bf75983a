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
  /// An unpacked tree of that version, to read instead of its archive; empty for none.
  std::string folder;
  /// Empty for no cache.
  std::string cache_folder;
};

/// One version that has been read. It lasts only while its sources are in memory.
struct Inspected {
  const Inspection& present;
  /// The same sources with the recipe before a change; null if that recipe did not have them.
  const Inspection* former;
  /// See `Reading::is_aside`.
  bool is_aside;
};
using Inspector = std::function<void(const Inspected&)>;

/// Reads the archives and commits of the recipes, or after a change those that it touches, and
/// hands each version to `inspect`, on several threads. Throws Error for options that do not fit
/// the recipes.
fetch::Evidence read_sources(const fetch::RecipeSet& recipes, const SourceOptions& options,
                             fetch::Network& network, const Inspector& inspect);

}  // namespace spacklint::upstream
