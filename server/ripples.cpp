#include "server/ripples.h"

#include "driver/catalogue.h"
#include "driver/check_run.h"

namespace spacklint::server {

void Ripples::start(const Project& project, OpenTexts earlier) {
  waiting_ = {project.plan, project.settings.baseline, std::move(earlier)};
  for (const RuleInfo* rule : rules_named("graph", "")) {
    if (!project.settings.ignored.contains(rule->name))
      waiting_->plan.selection.enabled.emplace(rule->name);
  }
  if (!is_busy()) start_waiting();
}

void Ripples::start_waiting() {
  if (!waiting_) return;
  running_.emplace([job = std::move(*waiting_)] {
    ByPath found;
    try {
      const GitChange change = GitChange::of_texts(job.earlier);
      CheckResult result = CheckRun(change.after(), {job.plan, &change, job.baseline}).check();
      for (Finding& finding : result.findings)
        found[finding.location.path].push_back(std::move(finding));
    } catch (const std::exception&) {
      // What keeps a project from being checked is told for its open files.
    }
    return found;
  });
  waiting_.reset();
}

std::optional<Ripples::ByPath> Ripples::take() {
  if (!running_ || !running_->has_ended()) return std::nullopt;
  ByPath found = running_->take();
  running_.reset();
  if (!waiting_) return found;
  start_waiting();
  return std::nullopt;
}

}  // namespace spacklint::server
