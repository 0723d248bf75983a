#pragma once

#include "driver/fetch_run.h"
#include "upstream/source_run.h"

namespace spacklint {

/// Gathers the evidence of `source`. An archive's files are too large to keep, so the rules run on
/// each version as it is read. A fault that several versions have is reported once, for the
/// highest. In a run on a change, findings that a version already had under the earlier recipe are
/// left out.
fetch::Evidence inspect_sources(const Errand& errand, const upstream::SourceOptions& options);

/// What the rules find in one version, with the notes on what was not read, and without what a
/// comment suppresses.
std::vector<Finding> judge_sources(const upstream::Inspection& inspection, const Rules& rules);

}  // namespace spacklint
