#pragma once

#include <string>
#include <vector>

#include "lint/repo/workspace.h"

namespace spacklint {

/// Those of `targets`, which come from `after`, to which a change may have added findings: the
/// packages with a changed file, those that import them or that they import, and those that depend
/// on them directly. `changed` holds the sorted paths of the files that differ in `before`.
std::vector<RecipeRef> affected_targets(std::vector<RecipeRef> targets, const Workspace& after,
                                        const Workspace& before,
                                        const std::vector<std::string>& changed);

/// The packages whose directives a change may have touched, sorted: those with a changed file and
/// those that import them, or all if shared code changed.
std::vector<std::string> edited_packages(const Index& after, const Index& before,
                                         const std::vector<std::string>& changed);

}  // namespace spacklint
