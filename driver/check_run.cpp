#include "driver/check_run.h"

#include <utility>

#include "driver/check_change.h"
#include "driver/check_graph.h"
#include "lint/repo/target.h"
#include "lint/report/baseline.h"

namespace spacklint {
namespace {

std::set<std::string> notices_on(const std::vector<RecipeRef>& targets, api::Releases stated) {
  std::set<std::string> notices;
  const Repository* last = nullptr;
  for (const RecipeRef& target : targets) {
    if (std::exchange(last, target.repository) != target.repository)
      notices.insert(notice_on(*target.repository, stated));
  }
  notices.erase("");
  return notices;
}

}  // namespace

CheckResult CheckRun::check(const FileTree& files, CheckPlan plan) {
  checker_.emplace(files, std::move(plan));
  const std::vector<RecipeRef> targets = checker_->workspace().find_targets(request_.plan.paths);
  std::set<std::string> notices = notices_on(targets, request_.plan.spack_version);
  CheckResult result = request_.change != nullptr
                           ? check_change(*checker_, targets, *request_.change)
                           : checker_->check(targets);
  if (request_.change == nullptr) add_graph_result(result, check_graph(*checker_, targets));
  result.coverage.notices = std::move(notices);
  checker_->save_cache();
  if (!request_.baseline.empty()) subtract_baseline_file(result.findings, request_.baseline);
  return result;
}

CheckResult CheckRun::fix(Fixer& fixer) {
  // One fix may uncover another. Going on until none is left makes a second run change nothing.
  constexpr int kMostPasses = 10;
  CheckPlan uncached = request_.plan;
  uncached.cache_folder.clear();
  CheckResult result = check();
  for (int pass = 0; pass < kMostPasses && fixer.fix(result.findings); ++pass)
    result = check(fixer.files(), uncached);
  return result;
}

}  // namespace spacklint
