#pragma once

#include "driver/fetch_run.h"
#include "fetchcheck/releases/survey.h"

namespace spacklint {

/// Asks upstream for the releases of each recipe, and runs the rules on the answers. In a run on a
/// change, only the edited recipes are looked up.
fetch::Evidence find_outdated(const Errand& errand, const fetch::SurveyOptions& options,
                              fetch::Journal& journal);

}  // namespace spacklint
