#pragma once

#include "fetchcheck/checksum/origins.h"
#include "fetchcheck/checksum/rewrite_plan.h"
#include "fetchcheck/evidence.h"
#include "fetchcheck/net/network.h"
#include "fetchcheck/sources/journal.h"

namespace spacklint::fetch {

struct MigrationOptions {
  OriginOptions origins;
  /// Write no recipe, but give the diff.
  bool preview = false;
  /// A mirror's folder to put the downloads in, under their new digests; empty for none.
  std::string mirror_to_fill;
  /// Other files may use a variable's name, and only the user can know.
  bool renames_variables = false;
};

/// All of `spacklint checksum migrate`.
Evidence migrate_checksums(const RecipeSet& recipes, const MigrationOptions& options,
                           Network& network, Journal& journal);

}  // namespace spacklint::fetch
