#include "driver/fetch_run.h"

#include "lint/report/not_checked.h"
#include "lint/report/output.h"
#include "lint/source/path.h"
#include "rules/fetch_subject.h"

namespace spacklint {

void FetchRun::judge(Workspace& workspace, RunResult& result) {
  fetch::RecipeSet recipes{workspace, result.targets};
  std::optional<fetch::RecipeSet> before;
  if (before_) {
    recipes.before = &before.emplace(fetch::RecipeSet{before_->workspace(), former_targets_});
    recipes.edits_other_files = std::ranges::any_of(
        request_.change->paths(), [](const std::string& path) { return !path.ends_with(".py"); });
  }
  const Rules rules = rules_to_run();
  std::vector<Finding> findings;
  fetch::Evidence evidence = gather_({recipes, network_, rules, findings});
  std::ranges::move(apply_rules(rules, UrlSubject(evidence)), std::back_inserter(findings));
  std::ranges::move(apply_rules(rules, DownloadSubject(evidence)), std::back_inserter(findings));
  std::ranges::move(evidence.notes, std::back_inserter(findings));
  // If the network fails while fixed recipes are rechecked, the run stops, so that unverified fixes
  // are not written.
  if (first_ && !evidence.failure.empty()) throw Error(evidence.failure);
  result.is_cut_short = !evidence.failure.empty();
  screen(workspace, std::move(findings), result);

  for (const fetch::Inventory& inventory : evidence.inventories) {
    for (const fetch::Source& source : inventory.sources) {
      if (source.selected) result.packages.push_back(source.recipe->name);
    }
  }
  std::ranges::move(evidence.packages, std::back_inserter(result.packages));
  sort_unique(result.packages);
  for (const RecipeRef& target : result.targets) {
    result.coverage.lacks_builtin = result.coverage.lacks_builtin || !target.index->is_complete();
    if (result.assignment.concerns(target.path))
      std::ranges::move(missing_import_notes(workspace.load(target)),
                        std::back_inserter(result.not_checked));
  }
  for (const std::string& line : evidence.summary) result.summary += printable(line) + "\n";
  result.diff = std::move(evidence.diff);
  const bool needed_a_host =
      evidence.needs_a_host ||
      std::ranges::count(result.findings, Gap::Unconfirmed, &Finding::gap) > 0;
  if (evidence.failure.empty() && needed_a_host) evidence.failure = network_.why_none_was_reached();
  if (evidence.failure.empty()) return;
  result.is_cut_short = true;
  result.not_checked.push_back(failed_to_check(
      "network", Location::of_path(absolute_path(request_.plan.paths.front())), evidence.failure));
}

RunResult FetchRun::examine(Checker& checker) {
  Workspace& workspace = checker.workspace();
  const CheckPlan& plan = request_.plan;
  RunResult result{.assignment = assignment(true),
                   .targets = workspace.find_targets(plan.paths, workspace.plan().skipped)};
  std::erase_if(result.targets, [&](const RecipeRef& target) {
    return workspace.files().kind(target.path) == FileKind::Missing ||
           plan.selection.excludes(target.path);
  });
  if (!first_) {
    if (request_.change != nullptr)
      former_targets_ = before_.emplace(request_.change->before(), checker)
                            .workspace()
                            .find_former_targets(plan.paths);
    judge(workspace, result);
    return first_.emplace(std::move(result));
  }

  // Checking a recipe may take a download, so after fixes only the packages with a finding in a
  // fixed file are checked again.
  std::set<std::string> files;
  std::set<std::string> packages;
  for (const Finding& finding : first_->findings) {
    if (finding.fix) files.insert(finding.location.path);
  }
  for (const Finding& finding : first_->findings) {
    if (files.contains(finding.location.path)) packages.insert(finding.package);
  }
  RunResult whole = *first_;
  whole.targets = result.targets;
  std::erase_if(result.targets, [&](const RecipeRef& target) {
    if (files.contains(target.path)) packages.insert(target.name);
    return !packages.contains(target.name);
  });
  judge(workspace, result);
  for (std::vector<Finding>* list : {&whole.findings, &whole.not_checked})
    std::erase_if(*list, [&](const Finding& each) { return packages.contains(each.package); });
  result.packages.clear();
  whole.add(std::move(result));
  finalize(whole.findings);
  return whole;
}

}  // namespace spacklint
