#include "server/background_check.h"

#include "driver/catalogue.h"
#include "driver/check_run.h"

namespace spacklint::server {

void BackgroundCheck::start(const Project& project, OpenTexts earlier) {
  CheckPlan plan = project.plan;
  for (const RuleInfo* rule : rules_named("graph", "")) {
    if (!project.settings.ignored.contains(rule->name)) plan.selection.enabled.emplace(rule->name);
  }
  waiting_ = [plan, baseline = project.settings.baseline, earlier = std::move(earlier)] {
    ByPath found;
    try {
      const GitChange change = GitChange::of_texts(earlier);
      CheckResult result = CheckRun(change.after(), {plan, &change, baseline}).check();
      for (Finding& finding : result.findings)
        found[finding.location.path].push_back(std::move(finding));
    } catch (const std::exception&) {
      // What keeps a project from being checked is told for its open files.
    }
    return found;
  };
  if (!is_busy()) running_.emplace(std::exchange(waiting_, nullptr));
}

std::optional<BackgroundCheck::ByPath> BackgroundCheck::take() {
  if (!running_ || !running_->has_ended()) return std::nullopt;
  ByPath found = running_->take();
  running_.reset();
  if (!waiting_) return found;
  running_.emplace(std::exchange(waiting_, nullptr));
  return std::nullopt;
}

}  // namespace spacklint::server
