#pragma once

#include "lint/source/git_change.h"
#include "rules/check.h"

namespace spacklint {

/// Like `check_targets`, but only for the targets that `change` affects, and only with the findings
/// that it adds. `after` holds the changed files, or those with fixes on top; it was given
/// `lookup_repositories`.
CheckResult check_change(const Workspace& after, std::vector<Target> targets,
                         const Selection& selection, const GitChange& change,
                         const std::vector<std::string>& lookup_repositories);

}  // namespace spacklint
