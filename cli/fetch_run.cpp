#include "cli/fetch_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/check_summary.h"
#include "cli/console.h"
#include "driver/fixing.h"
#include "lint/base/strings.h"
#include "lint/report/formats.h"
#include "lint/report/not_checked.h"
#include "lint/report/suppressions.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// Drops the findings that a comment covers. One that withholds a pass leaves a note behind.
void suppress(const Recipe& recipe, std::vector<Finding>& findings) {
  Suppressions comments(recipe.syntax);
  if (comments.entries().empty()) return;
  std::vector<Finding> notes;
  for (const Finding& finding : findings) {
    std::vector<Finding> alone = {finding};
    if (finding.gap != Gap::None) comments.filter(alone);
    if (alone.empty())
      notes.push_back(not_checked(finding.package, finding.location,
                                  fmt::format("{}, which a comment accepts", finding.message)));
  }
  comments.filter(findings);
  std::ranges::move(notes, std::back_inserter(findings));
}

}  // namespace

FetchRun::FetchRun(FetchOptions& options, const CommandRules& rules, std::string noun)
    : options_(options),
      found_repos_(options.find_repos()),
      revisions_(Revisions::open(options)),
      settings_(options.settings_for(rules, account_)),
      assignment_{options.paths_or_default(), revisions_ ? &revisions_->change.paths() : nullptr},
      progress_(fetch::Progress::on_standard_error(std::move(noun))),
      network_(options.network_options(), progress_),
      workspace_(revisions_ ? revisions_->change.after() : disk_,
                 {assignment_.paths, options.repos, options.jobs, settings_.spack_version,
                  settings_.selection.exclusion_test()}),
      targets_(workspace_.find_targets(assignment_.paths, workspace_.plan().skipped)) {
  if (options.staged && (options.fix || options.diff)) {
    throw Error("fixes are made in the work tree, so they do not go with --staged");
  }
  std::erase_if(targets_, [&](const RecipeRef& target) {
    return workspace_.files().kind(target.path) == FileKind::Missing ||
           settings_.selection.excludes(target.path);
  });
  if (revisions_) {
    const FileTree& earlier = revisions_->change.before();
    former_targets_ = before_.emplace(earlier, workspace_.plan().for_earlier(earlier))
                          .find_former_targets(assignment_.paths);
    former_inventory_ = fetch::Inventory::of(*before_, former_targets_);
  }
  inventory_ = inventory_of(workspace_, targets_);
}

std::optional<fetch::RecipeSet> FetchRun::recipes_before() const {
  if (!before_) return std::nullopt;
  return fetch::RecipeSet{*before_, former_targets_};
}

fetch::Journal FetchRun::journal(std::string_view name,
                                 std::optional<std::chrono::seconds> max_age) const {
  const std::string folder = options_.cache_directory();
  return folder.empty() ? fetch::Journal() : fetch::Journal(folder, name, max_age);
}

fetch::Inventory FetchRun::inventory_of(const Workspace& workspace,
                                        const std::vector<RecipeRef>& targets) const {
  fetch::Inventory inventory = fetch::Inventory::of(workspace, targets);
  if (before_) inventory.select_new(former_inventory_);
  return inventory;
}

fetch::RunReport FetchRun::judged(const Judge& judge, const fetch::RecipeSet& recipes,
                                  const fetch::Inventory& inventory) const {
  fetch::RunReport report = judge(recipes, inventory.sources);
  std::vector<Finding>& findings = report.findings;
  apply_selection(settings_.selection, findings);
  std::set<std::string> paths;
  for (const Finding& finding : findings) paths.insert(finding.location.path);
  std::set<std::string_view> editable;
  for (const RecipeRef& target : recipes.targets) {
    if (!paths.contains(target.path)) continue;
    suppress(recipes.workspace.load(target), findings);
    editable.insert(target.path);
  }
  // An inherited URL may stand in a recipe, or a repository, that the user did not name.
  for (Finding& finding : findings) {
    if (!editable.contains(finding.location.path)) finding.fix.reset();
  }
  finalize(findings);
  return report;
}

std::vector<Finding> FetchRun::fix(const Judge& judge, Fixer& fixer,
                                   const std::vector<Finding>& findings) const {
  // To judge a recipe may take a download, so only those with a finding in a file that has a fix
  // are judged again.
  std::set<std::string> files;
  for (const Finding& finding : findings) {
    if (finding.fix) files.insert(finding.location.path);
  }
  std::set<std::string> packages;
  for (const Finding& finding : findings) {
    if (files.contains(finding.location.path)) packages.insert(finding.package);
  }
  std::vector<std::string> paths;
  for (const RecipeRef& target : targets_) {
    if (files.contains(target.path) || packages.contains(target.name)) paths.push_back(target.path);
  }
  std::vector<Finding> untouched = findings;
  std::erase_if(untouched,
                [&](const Finding& finding) { return packages.contains(finding.package); });

  std::vector<Finding> left = findings;
  while (fixer.fix(left)) {
    Workspace fixed(fixer.files(), workspace_.plan());
    const std::vector<RecipeRef> targets = fixed.find_targets(paths);
    fetch::RunReport again = judged(judge, {fixed, targets}, inventory_of(fixed, targets));
    if (!again.failure.empty()) throw Error(again.failure);
    left = std::move(again.findings);
    left.insert(left.end(), untouched.begin(), untouched.end());
  }
  return left;
}

int FetchRun::run(const Judge& judge) {
  fetch::RunReport report = judged(judge, {workspace_, targets_}, inventory_);
  if (!options_.wants_fixes() || !report.failure.empty()) return finish(std::move(report));

  Fixer fixer(disk_, options_.unsafe_fixes);
  std::vector<Finding> left = fix(judge, fixer, report.findings);
  if (options_.diff) {
    report.diff += fixer.diff();
  } else {
    fixer.write();
    // A file that could not be written still has the findings that it had.
    const auto is_refused = [&](const Finding& finding) {
      return fixer.refusals().contains(finding.location.path);
    };
    std::erase_if(left, is_refused);
    std::ranges::copy_if(report.findings, std::back_inserter(left), is_refused);
    report.findings = std::move(left);
    report.summary.push_back(fmt::format("Fixed {}.", count_of(fixer.fixes_made(), "finding")));
  }
  print_refusals(fixer);
  const int status = finish(std::move(report));
  return fixer.has_failed() ? kCouldNotRun : status;
}

int FetchRun::finish(fetch::RunReport report) {
  std::set<std::string> packages;
  for (const fetch::Source& source : inventory_.sources) {
    if (source.selected) packages.insert(source.recipe->name);
  }
  for (const RecipeRef& target : targets_) {
    if (assignment_.concerns(target.path))
      std::ranges::move(missing_import_notes(workspace_.load(target)),
                        std::back_inserter(account_));
  }
  account_for_paths(workspace_, assignment_, targets_, report.findings);
  const bool needed_a_host =
      report.needs_a_host ||
      std::ranges::count(report.findings, Gap::Unconfirmed, &Finding::gap) > 0;
  if (report.failure.empty() && needed_a_host) report.failure = network_.why_none_was_reached();
  if (!report.failure.empty()) {
    account_.push_back(failed_to_check(
        "network", Location::of_path(absolute_path(assignment_.paths.front())), report.failure));
  }

  const Conclusion conclusion(std::move(report.findings), std::move(account_), settings_);
  if (options_.diff) {
    conclusion.write_reports({packages.begin(), packages.end()}, options_);
    write_diff(report.diff);
    write_message(render_concise({.findings = conclusion.findings()}));
  } else {
    conclusion.print({packages.begin(), packages.end()}, options_);
  }
  for (const std::string& line : report.summary) write_message(printable(line) + "\n");
  write_message(fmt::format("Read {}: {}.\n{}{}", count_of(targets_.size(), "recipe"),
                            conclusion.counts(), found_repositories_note(found_repos_),
                            conclusion.account()));
  return std::max(conclusion.status(), report.diff.empty() ? kNothingToReport : kFindings);
}

}  // namespace spacklint
