#pragma once

#include "driver/fetch_run.h"
#include "fetchcheck/releases/survey.h"

namespace spacklint {

/// Asks upstream for the releases of each recipe, or after a change of each that it edits, and runs
/// the rules on the answers.
fetch::Evidence find_outdated(const Errand& errand, const fetch::SurveyOptions& options,
                              fetch::Journal& journal);

}  // namespace spacklint
