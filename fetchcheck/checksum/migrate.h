#pragma once

#include "fetchcheck/checksum/origins.h"
#include "fetchcheck/checksum/rewrite_plan.h"
#include "fetchcheck/evidence.h"
#include "fetchcheck/net/network.h"
#include "fetchcheck/sources/journal.h"

namespace spacklint::fetch {

struct MigrationOptions {
  OriginOptions origins;
  /// If true, no recipe is written, and the edits are returned as a diff.
  bool preview = false;
  /// The folder of a mirror to put the downloads in, under their new digests; empty for none.
  std::string mirror_to_fill;
  /// Allows renaming a variable such as `md5`. It is opt-in, because other files may use the
  /// variable's name, and only the user can know that.
  bool renames_variables = false;
};

/// Does the work of `spacklint checksum migrate`, which replaces older digests with sha256.
Evidence migrate_checksums(const RecipeSet& recipes, const MigrationOptions& options,
                           Network& network, Journal& journal);

}  // namespace spacklint::fetch
