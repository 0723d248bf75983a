#include "driver/checker.h"

namespace spacklint {
namespace {

CheckPlan for_earlier(CheckPlan plan, const FileTree& files) {
  WorkspacePlan earlier = plan.for_workspace().for_earlier(files);
  plan.lookup_repositories = std::move(earlier.lookup_repositories);
  plan.store = std::move(earlier.store);
  return plan;
}

}  // namespace

WorkspacePlan CheckPlan::for_workspace() const {
  return {paths, lookup_repositories, jobs, spack_version, selection.exclusion_test(), store};
}

Checker::Checker(const FileTree& files, CheckPlan plan)
    : plan_(std::move(plan)), workspace_(files, plan_.for_workspace()) {}

Checker::Checker(const FileTree& earlier, const Checker& present)
    : Checker(earlier, for_earlier(present.plan_, earlier)) {}

CheckResult Checker::check(const std::vector<RecipeRef>& targets) {
  return check_targets(workspace_, targets, plan_.selection);
}

}  // namespace spacklint
