#include "driver/check_run.h"

#include <utility>

#include "driver/check_change.h"
#include "driver/check_config.h"
#include "driver/check_graph.h"
#include "lint/repo/target.h"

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

void apply_baseline(const CheckRequest& request, CheckResult& result) {
  const Baseline baseline = read_baseline(request.baseline);
  const std::vector<bool> matched = subtract_baseline(result.findings, baseline);
  // Of a change, only the new findings are known.
  if (request.change != nullptr) return;
  const std::vector<bool> judged =
      entries_judged(baseline, request.baseline.path, request.plan, result);
  for (std::size_t i = 0; i < baseline.size(); ++i) {
    if (judged[i] && !matched[i]) result.coverage.stale_entries.push_back(baseline[i].package);
  }
}

}  // namespace

CheckResult CheckRun::check(const FileTree& files, CheckPlan plan) {
  checker_.emplace(files, std::move(plan));
  const Selection& selection = request_.plan.selection;
  const config::FoundConfiguration found = find_configuration(*checker_);
  const std::vector<RecipeRef> targets = checker_->workspace().find_targets(
      request_.plan.paths, [&](const std::string& path) { return selection.excludes(path); },
      [&](const std::string& path) {
        return selection.excludes(path) || found.has_candidate_within(path);
      });
  std::set<std::string> notices = notices_on(targets, request_.plan.spack_version);
  CheckResult result = request_.change != nullptr
                           ? check_change(*checker_, targets, found.origins, *request_.change)
                           : checker_->check(targets);
  if (request_.change == nullptr) {
    result.add(check_configuration(*checker_, found.origins));
    add_graph_result(result, check_graph(*checker_, targets));
  }
  selection.grade(result.findings);
  result.coverage.notices = std::move(notices);
  checker_->save_cache();
  if (!request_.baseline.path.empty()) apply_baseline(request_, result);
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
