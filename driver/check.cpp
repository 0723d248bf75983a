#include "driver/check.h"

#include <numeric>
#include "driver/fix_trials.h"
#include "driver/result_codec.h"
#include "lint/base/parallel.h"
#include "lint/cache/bytes.h"
#include "lint/cache/result_cache.h"
#include "lint/repo/loader.h"
#include "rules/rule.h"
#include "rules/support/suppression_state.h"

namespace spacklint {
namespace {

/// The rules that are on in some path, sorted out once for all recipes.
struct SelectedRules {
  explicit SelectedRules(Selection given) : selection(std::move(given)) {
    for (const Rule* rule : check_rules()) {
      if (!selection.enabled.contains(rule->info.name) || rule->solves_graph ||
          rule->check == nullptr)
        continue;
      (rule->info.topic == kSuppressionsTopic ? on_suppressions : on_recipes).push_back(rule);
    }
  }

  Selection selection;
  std::vector<const Rule*> on_recipes;
  std::vector<const Rule*> on_suppressions;
};

/// The rules that report, and those that judge a fix: what is wrong is so whether or not the user
/// asked to hear of it.
struct RulesInUse {
  explicit RulesInUse(const Selection& selection)
      : reporting(selection), judging(with_defaults(selection)) {}

  static Selection with_defaults(const Selection& selection) {
    Selection wider{.known = selection.known, .enabled = selection.enabled};
    for (const Rule* rule : check_rules()) {
      if (rule->info.on_by_default) wider.enabled.emplace(rule->info.name);
    }
    return wider;
  }

  bool are_alike() const {
    return reporting.selection.path_ignores.empty() &&
           reporting.selection.enabled == judging.selection.enabled;
  }

  SelectedRules reporting;
  SelectedRules judging;
};

std::vector<Finding> run_rules(const RecipeRef& target, const Recipe& recipe,
                               const SelectedRules& selected) {
  if (recipe.module != nullptr) recipe.module->prefetch();
  Subject subject(target, recipe);
  auto& state = subject.shared<SuppressionState>();
  state.selection = &selected.selection;
  const bool may_ignore = !selected.selection.path_ignores.empty();
  std::vector<Finding> all;
  const auto run = [&](const std::vector<const Rule*>& rules) {
    for (const Rule* rule : rules) {
      const RuleInfo& info = rule->info;
      if ((may_ignore && selected.selection.ignores(info.name, target.path)) ||
          (recipe.problem && info.topic != kFilesTopic))
        continue;
      subject.begin_rule(info);
      rule->check(subject);
    }
    std::vector<Finding> findings = subject.take_findings();
    state.suppressions.filter(findings);
    std::move(findings.begin(), findings.end(), std::back_inserter(all));
  };
  run(selected.on_recipes);
  run(selected.on_suppressions);
  return all;
}

CheckResult check_recipe(const Workspace& workspace, const RecipeRef& target, const Recipe& recipe,
                         const RulesInUse& rules) {
  CheckResult result{run_rules(target, recipe, rules.reporting), {recipe.name}};
  withdraw_wrong_fixes(result.findings, recipe.file->text(), [&](std::string text) {
    if (rules.are_alike() && text == recipe.file->text())
      return TextVerdict{result.findings, recipe.syntax != nullptr, recipe.unknown};
    const auto draft = workspace.loader().draft(*target.repository, target.path, std::move(text));
    return TextVerdict{run_rules(target, draft.recipe, rules.judging),
                       draft.recipe.syntax != nullptr, draft.recipe.unknown};
  });
  if (!recipe.problem && recipe.unknown != 0) result.coverage.partly_understood = {recipe.name};
  result.coverage.missing_imports = {recipe.missing_imports.begin(), recipe.missing_imports.end()};
  result.coverage.lacks_builtin = !target.index->is_complete();
  return result;
}

CheckResult check_one(const Workspace& workspace, const RecipeRef& target, const RulesInUse& rules,
                      ResultCache* cache) {
  if (cache == nullptr || target.repository->is_stand_in())
    return check_recipe(workspace, target, workspace.load(target), rules);
  std::string key = cache->files().shortened(target.path);
  for (const Repository* repository : target.index->repositories())
    (key += '\0') += cache->files().shortened(repository->root());
  try {
    if (const auto stored = cache->find(key)) return decode_result(*stored);
  } catch (const DamagedCache&) {
    // It is worked out afresh, and replaced.
  }
  Trace trace;
  const Tracing tracing(&trace);
  // Opened earlier, but their `repo.yaml`s count too.
  for (const Repository* repository : target.index->repositories())
    workspace.loader().repository(repository->root());
  CheckResult result = check_recipe(workspace, target, workspace.load(target), rules);
  cache->add(key, encode_result(result), trace);
  return result;
}

}  // namespace

void Coverage::add(const Coverage& other) {
  partly_understood.insert(partly_understood.end(), other.partly_understood.begin(),
                           other.partly_understood.end());
  missing_imports.insert(other.missing_imports.begin(), other.missing_imports.end());
  absent_repositories.insert(other.absent_repositories.begin(), other.absent_repositories.end());
  partly_known.insert(other.partly_known.begin(), other.partly_known.end());
  lacks_builtin = lacks_builtin || other.lacks_builtin;
  claims += other.claims;
  undecided_claims += other.undecided_claims;
}

void CheckResult::add(CheckResult other) {
  std::ranges::move(other.findings, std::back_inserter(findings));
  std::ranges::move(other.packages, std::back_inserter(packages));
  std::ranges::move(other.configuration_files, std::back_inserter(configuration_files));
  coverage.add(other.coverage);
}

std::vector<Finding> check_draft(const Workspace& workspace, const RecipeRef& target,
                                 std::string text, const Selection& selection, bool tries_fixes) {
  const auto draft = workspace.loader().draft(*target.repository, target.path, std::move(text));
  std::vector<Finding> findings =
      tries_fixes ? check_recipe(workspace, target, draft.recipe, RulesInUse(selection)).findings
                  : run_rules(target, draft.recipe, SelectedRules(selection));
  finalize(findings);
  return findings;
}

CheckResult check_targets(const Workspace& workspace, const std::vector<RecipeRef>& targets,
                          const Selection& selection, ResultCache* cache) {
  const RulesInUse rules(selection);
  // Neighbours go to one thread, which keeps the results few and the threads out of each other's
  // way.
  const std::size_t batch = std::clamp<std::size_t>(targets.size() / workspace.jobs() / 256, 1, 16);
  std::vector<CheckResult> each((targets.size() + batch - 1) / batch);
  parallel_for(each.size(), workspace.jobs(), [&](std::size_t i) {
    for (std::size_t at = i * batch; at < std::min((i + 1) * batch, targets.size()); ++at) {
      if (!selection.excludes(targets[at].path))
        each[i].add(check_one(workspace, targets[at], rules, cache));
    }
    sort_by_place(each[i].findings);
  });
  CheckResult all;
  all.packages.reserve(targets.size());
  all.findings.reserve(
      std::transform_reduce(each.begin(), each.end(), std::size_t{0}, std::plus(),
                            [](const CheckResult& one) { return one.findings.size(); }));
  for (CheckResult& one : each) all.add(std::move(one));
  finalize(all.findings);
  return all;
}

}  // namespace spacklint
