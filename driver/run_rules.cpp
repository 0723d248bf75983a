#include "driver/run_rules.h"

#include <algorithm>
#include <list>
#include <optional>

#include "lint/base/fault_report.h"
#include "rules/support/suppression_state.h"

namespace spacklint {
namespace {

struct UnderWay {
  explicit UnderWay(Examination& its)
      : examination(its),
        subject(*its.target, *its.recipe, its.listing),
        state(subject.shared<SuppressionState>()) {}

  Examination& examination;
  Subject subject;
  SuppressionState& state;
};

void run_rule(const Rule& rule, UnderWay& one, const Selection& selection) {
  const auto& [target, recipe, trace, findings, listing] = one.examination;
  if ((!selection.path_ignores.empty() && selection.ignores(rule.info.name, target->path)) ||
      (recipe->problem && rule.info.topic != kFilesTopic))
    return;
  std::optional<Tracing> tracing;
  if (trace != nullptr) tracing.emplace(trace);
  const Activity checking("checking", target->path);
  const Activity running("running the rule", rule.info.name);
  one.subject.begin_rule(rule.info);
  rule.check(one.subject);
}

}  // namespace

SelectedRules::SelectedRules(const Selection& given) : selection(given) {
  for (const Rule* rule : check_rules()) {
    if (!selection.enabled.contains(rule->info.name) || rule->solves_graph ||
        rule->check == nullptr)
      continue;
    (rule->info.topic == kSuppressionsTopic ? on_suppressions : on_recipes).push_back(rule);
  }
}

void run_rules(std::span<Examination> examinations, const SelectedRules& rules) {
  std::list<UnderWay> all;
  for (Examination& examination : examinations)
    all.emplace_back(examination).state.selection = &rules.selection;
  for (const auto* stage : {&rules.on_recipes, &rules.on_suppressions}) {
    for (const Rule* rule : *stage) {
      for (UnderWay& one : all) run_rule(*rule, one, rules.selection);
    }
    for (UnderWay& one : all) {
      std::vector<Finding> findings = one.subject.take_findings();
      one.state.suppressions.filter(findings);
      std::ranges::move(findings, std::back_inserter(one.examination.findings));
    }
  }
}

std::vector<Finding> run_rules(const RecipeRef& target, const Recipe& recipe,
                               const SelectedRules& rules) {
  Examination only{&target, &recipe};
  run_rules({&only, 1}, rules);
  return std::move(only.findings);
}

}  // namespace spacklint
