#include "driver/checker.h"

#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

CheckPlan for_earlier(CheckPlan plan, const FileTree& files) {
  WorkspacePlan earlier = plan.for_workspace().for_earlier(files);
  plan.lookup_repositories = std::move(earlier.lookup_repositories);
  plan.store = std::move(earlier.store);
  return plan;
}

}  // namespace

bool Division::cedes(const std::string& path) const {
  return std::ranges::any_of(ceded, [&](const auto& folder) { return is_within(path, folder); });
}

bool Division::may_be_empty(const std::string& path) const {
  return contains(unnamed, path) ||
         std::ranges::any_of(ceded, [&](const auto& folder) { return is_within(folder, path); });
}

WorkspacePlan CheckPlan::for_workspace() const {
  PathTest skipped = [excludes = selection.exclusion_test(), own = division](const auto& path) {
    return excludes(path) || own.cedes(path);
  };
  return {paths, lookup_repositories,  jobs, spack_version, std::move(skipped),
          store, division.repositories};
}

Checker::Checker(const FileTree& files, CheckPlan plan)
    : plan_(std::move(plan)), workspace_(files, plan_.for_workspace()) {}

Checker::Checker(const FileTree& earlier, const Checker& present)
    : Checker(earlier, for_earlier(present.plan_, earlier)) {}

CheckResult Checker::check(const std::vector<RecipeRef>& targets) {
  return check_targets(workspace_, targets, plan_.selection);
}

}  // namespace spacklint
