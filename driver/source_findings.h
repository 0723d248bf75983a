#pragma once

#include "driver/fetch_run.h"
#include "upstream/source_run.h"

namespace spacklint {

/// Gathers the evidence of `source`. An archive's files are too large to keep, so the rules run on
/// each version as it is read. A fault that several versions have is reported once, for the
/// highest. After a change, a version has only the findings that its earlier recipe did not give
/// it.
fetch::Evidence inspect_sources(const Errand& errand, const upstream::SourceOptions& options);

/// What the rules find in one version, with the notes on what was not read, and without what a
/// comment suppresses.
std::vector<Finding> judge_sources(const upstream::Inspection& inspection, const Rules& rules);

}  // namespace spacklint
