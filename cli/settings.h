#pragma once

#include "cli/options.h"
#include "lint/report/finding.h"
#include "rules/selection.h"

namespace spacklint {

/// The checkout's settings, with the command line's on top.
struct Settings {
  Selection selection;
  Severity fail_on = Severity::Warning;
};

/// Reads `--config`, or else the nearest settings at or above the first path. Throws Error.
Settings load_settings(const CommonOptions& options);

}  // namespace spacklint
