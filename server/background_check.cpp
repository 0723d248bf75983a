#include "server/background_check.h"

#include "driver/catalogue.h"
#include "driver/check_run.h"

namespace spacklint::server {

void BackgroundCheck::start(const Launch& launch, const Project& project, OpenTexts earlier) {
  waiting_ = [request = launch.settings, whole = project.plan, earlier = std::move(earlier)] {
    ByPath found;
    try {
      const GitChange change = GitChange::of_texts(earlier);
      for (Part& part : divide(request, whole.paths)) {
        Settings& settings = part.settings;
        for (const RuleInfo* rule : rules_named("graph", "")) {
          if (!settings.ignored.contains(rule->name))
            settings.selection.enabled.emplace(rule->name);
        }
        CheckPlan plan = part.plan(request, whole.jobs, whole.store);
        CheckResult result =
            CheckRun(change.after(), {std::move(plan), &change, settings.baseline}).check();
        for (Finding& finding : result.findings)
          found[finding.location.path].push_back(std::move(finding));
      }
    } catch (const std::exception&) {
      // Ignore the error here. The check of the open files reports why a project cannot be checked.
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
