#include "driver/pipeline.h"

#include "driver/fix_trials.h"
#include "driver/run_rules.h"
#include "lint/repo/loader.h"
#include "lint/report/not_checked.h"
#include "lint/report/suppressions.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

bool withholds_a_pass(const Finding& finding) {
  return !is_not_checked(finding) && rule_named(finding.rule)->info.withholds_a_pass;
}

/// Calls `accept`, which removes findings from the finalised list. For each removed finding that
/// reported a gap in the check, adds a note to `account` that names the `acceptor`.
void accept_with_notes(std::vector<Finding>& findings, std::vector<Finding>& account,
                       std::string_view acceptor, const std::function<void()>& accept) {
  std::map<std::string, Finding> notes;
  for (const Finding& each : findings) {
    if (each.gap == Gap::None) continue;
    notes[each.fingerprint] = not_checked(
        each.package, each.location, fmt::format("{}, which {} accepts", each.message, acceptor));
  }
  accept();
  for (const Finding& each : findings) notes.erase(each.fingerprint);
  for (auto& [fingerprint, note] : notes) account.push_back(std::move(note));
}

/// Withdraws the fixes after which the recipe would not parse, or would have a new finding of
/// `check`. Whether a fix removes its own finding takes new evidence, so the Fixer tests that
/// later.
void try_fixes(const Workspace& workspace, const RecipeRef& target, const Selection& selection,
               std::vector<Finding>& findings) {
  const std::string_view original = workspace.load(target).file->text();
  withdraw_wrong_fixes(findings, original, [&](std::string text) {
    const bool is_original = text == original;
    const auto draft = workspace.loader().draft(*target.repository, target.path, std::move(text));
    TextVerdict verdict{
        run_rules(target, *target.index, draft.recipe, default_rules(), selection.known).findings,
        draft.recipe.syntax != nullptr, draft.recipe.unknown};
    if (is_original)
      verdict.findings.insert(verdict.findings.end(), findings.begin(), findings.end());
    return verdict;
  });
}

}  // namespace

Assignment Pipeline::assignment(bool needs_loaded_recipes) const {
  return {request_.plan.paths, request_.change != nullptr ? &request_.change->paths() : nullptr,
          needs_loaded_recipes};
}

Rules Pipeline::rules_to_run() const {
  Rules rules = request_.rules.own;
  rules.insert(rules.end(), request_.rules.borrowed.begin(), request_.rules.borrowed.end());
  std::erase_if(rules, [&](const Rule* rule) {
    return !rule->info.withholds_a_pass &&
           !request_.plan.selection.enabled.contains(rule->info.name);
  });
  return rules;
}

void Pipeline::screen(Workspace& workspace, std::vector<Finding> findings,
                      RunResult& result) const {
  const Selection& selection = request_.plan.selection;
  finalize(findings);
  std::map<std::string, std::vector<Finding>> by_path;
  for (Finding& finding : findings) {
    if (finding.severity > Severity::Note && withholds_a_pass(finding))
      finding.gap = Gap::Unconfirmed;
    // Findings about what was not checked are kept even if their rule is off, because the summary
    // reports them.
    if (finding.gap != Gap::None || is_not_checked(finding) ||
        selection.runs(finding.rule, finding.location.path))
      by_path[finding.location.path].push_back(std::move(finding));
  }
  for (auto& entry : by_path) {
    const std::string& path = entry.first;
    std::vector<Finding>& own = entry.second;
    const RecipeRef* target = target_at(result.targets, path);
    const bool is_target = target != nullptr;
    if (is_target || file_name(path) == "package.py") {
      Suppressions comments(
          workspace.load(is_target ? *target : workspace.target_for(path)).syntax);
      accept_with_notes(own, result.not_checked, "a comment", [&] { comments.filter(own); });
    }
    if (is_target) try_fixes(workspace, *target, selection, own);
    for (Finding& finding : own) {
      // Fixes are dropped if the run was cut short, or in a file that is no target. An inherited
      // URL, for example, may be in a recipe that the user did not name.
      if (!is_target || result.is_cut_short) finding.fix.reset();
      (is_not_checked(finding) ? result.not_checked : result.findings)
          .push_back(std::move(finding));
    }
  }
  finalize(result.findings);
}

EntryTest Pipeline::judged_entries(const std::string& path, const RunResult& result) const {
  std::set<std::string, std::less<>> rules;
  for (const Rule* rule : request_.rules.own) {
    if (request_.plan.selection.enabled.contains(rule->info.name) &&
        !contains(request_.rules.partial, rule) &&
        !(rule->reads_other_packages() && result.coverage.lacks_builtin))
      rules.emplace(rule->info.name);
  }
  std::set<std::string> checked(result.packages.begin(), result.packages.end());
  checked.insert(result.configuration_files.begin(), result.configuration_files.end());
  checked.insert(result.modules.begin(), result.modules.end());
  // A package with an unconfirmed source keeps its baseline entries, since it may still have those
  // faults.
  std::set<std::string> unanswered;
  for (const Finding& finding : result.findings) {
    if (withholds_a_pass(finding)) unanswered.insert(finding.package);
  }
  return [=, &result, is_whole = covers_all(path)](const BaselineEntry& entry) {
    if (result.refuted.contains(entry.fingerprint)) return true;
    return rules.contains(entry.rule) && (is_whole || checked.contains(entry.package)) &&
           !unanswered.contains(entry.package);
  };
}

RunResult Pipeline::run(const FileTree& files, CheckPlan plan) {
  const std::string& path = request_.baseline.path;
  // The baseline is read first, so that an unusable one is reported before a long run.
  const Baseline baseline = path.empty() ? Baseline() : read_baseline(request_.baseline);
  // Without a cache on disk, a store in memory lets both sides of a comparison share their results.
  if (request_.change != nullptr && plan.store.store == nullptr)
    plan.store = {std::make_shared<Store>("")};
  RunResult result = examine(checker_.emplace(files, std::move(plan)));
  request_.plan.selection.grade(result.findings);
  if (!baseline.empty()) {
    const EntryTest is_judged = judged_entries(path, result);
    std::vector<bool> matched;
    accept_with_notes(result.findings, result.not_checked, "the baseline",
                      [&] { matched = subtract_baseline(result.findings, baseline); });
    // A run on a change, or one that was cut short, does not know all findings, so it calls no
    // entry stale.
    const bool knows_all = request_.change == nullptr && !result.is_cut_short;
    for (std::size_t i = 0; i < baseline.size(); ++i) {
      if (matched[i]) {
        result.accepted.insert(baseline[i].fingerprint);
      } else if (knows_all && is_judged(baseline[i])) {
        result.stale.push_back(baseline[i]);
      }
    }
  }
  name_causes(*checker_, result);
  account_for_paths(checker_->workspace(), result.assignment, result.targets, result.findings);
  checker_->workspace().save_store();
  return result;
}

RunResult Pipeline::check(const Fixer& fixer) {
  // The fixed texts are not on the disk yet, and may never be, so their results are not cached.
  CheckPlan reading = request_.plan;
  reading.store.updates = false;
  return run(fixer.files(), std::move(reading));
}

bool Pipeline::covers_all(const std::string& baseline) const {
  const std::string path = absolute_path(baseline);
  return !request_.plan.division.cedes(path) &&
         std::ranges::any_of(request_.plan.paths, [&](const std::string& given) {
           return is_within(path, absolute_path(given));
         });
}

}  // namespace spacklint
