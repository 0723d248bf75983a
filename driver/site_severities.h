#pragma once

#include <vector>

#include "driver/checker.h"

namespace spacklint {

/// The recipe among `targets` in whose folder the finding lies, or null. A finding may be about
/// another file of that folder, such as a patch. `targets` must be sorted by path.
const RecipeRef* target_of(const Finding& finding, const std::vector<RecipeRef>& targets);

/// Turns into notes the findings that a site has no reason to act on, as something outside their
/// recipe shows. A severity that the settings give stays. `targets` must be sorted by path.
/// `are_new` says that a change has brought the findings.
void soften_for_sites(Workspace& workspace, const CheckPlan& plan,
                      const std::vector<RecipeRef>& targets, std::vector<Finding>& findings,
                      bool are_new = false);

}  // namespace spacklint
