#include "cli/fetch_run.h"

#include <fmt/format.h>

#include <set>

#include "cli/console.h"
#include "cli/reporting.h"
#include "driver/catalogue.h"
#include "driver/fixing.h"
#include "lint/base/strings.h"
#include "lint/report/formats.h"
#include "lint/report/suppressions.h"

namespace spacklint {
namespace {

/// A `select` that was written for `check` must not make this command pass without a look.
Settings settings_for_topic(CommonOptions options, std::string_view topic) {
  const auto reports_anything = [&](const Settings& settings) {
    const auto rules = rules_named(topic, "");
    return std::any_of(rules.begin(), rules.end(), [&](const RuleInfo* rule) {
      return settings.selection.enabled.contains(rule->name);
    });
  };
  Settings settings = options.settings();
  if (!reports_anything(settings) && options.select.empty()) {
    options.extend_select.emplace_back(topic);
    settings = options.settings();
  }
  if (!reports_anything(settings) && options.select.empty()) {
    throw Error(fmt::format("--ignore leaves no rule of the topic '{}' to report", topic));
  }
  return settings;
}

std::unique_ptr<Revisions> open_revisions(FetchOptions& options) {
  options.take_repos_from_settings();
  return Revisions::open(options);
}

}  // namespace

FetchRun::FetchRun(FetchOptions& options, std::string_view topic, std::string noun)
    : options_(options),
      revisions_(open_revisions(options)),
      settings_(settings_for_topic(options, topic)),
      progress_(fetch::Progress::on_standard_error(std::move(noun))),
      network_(options.network_options(), progress_),
      workspace_(revisions_ ? revisions_->change.after() : disk_, options.repos, options.jobs),
      targets_(workspace_.find_targets(options.paths_or_default())) {
  if (options.staged && options.wants_fixes()) {
    throw Error("fixes are made in the work tree, so they do not go with --staged");
  }
  std::erase_if(targets_, [&](const RecipeRef& target) {
    return workspace_.files().kind(target.path) == FileKind::Missing ||
           settings_.selection.excludes(target.path);
  });
  inventory_ = fetch::Inventory::of(workspace_, targets_);
  if (revisions_) select_changed();
}

void FetchRun::select_changed() {
  for (const std::string& path : options_.paths_or_default()) {
    try {
      if (!before_) before_.emplace(revisions_->change.before(), options_.repos, options_.jobs);
      for (RecipeRef& target : before_->find_targets({path}))
        former_targets_.push_back(std::move(target));
    } catch (const Error&) {
      // It held no recipe then, so all of its sources are new.
    }
  }
  if (before_) inventory_.select_new(fetch::Inventory::of(*before_, former_targets_));
}

std::optional<fetch::RecipeSet> FetchRun::recipes_before() const {
  if (!revisions_) return std::nullopt;
  return fetch::RecipeSet{before_ ? *before_ : workspace_, options_.repos, former_targets_};
}

fetch::Journal FetchRun::journal(std::string_view name,
                                 std::optional<std::chrono::seconds> max_age) const {
  const std::string folder = options_.cache_directory();
  return folder.empty() ? fetch::Journal() : fetch::Journal(folder, name, max_age);
}

void FetchRun::filter(std::vector<Finding>& findings) const {
  std::erase_if(findings, [&](const Finding& finding) {
    return !settings_.selection.runs(finding.rule, finding.location.path);
  });
  settings_.selection.grade(findings);
  std::set<std::string> paths;
  for (const Finding& finding : findings) paths.insert(finding.location.path);
  std::set<std::string_view> editable;
  for (const RecipeRef& target : targets_) {
    if (!paths.contains(target.path)) continue;
    Suppressions(workspace_.load(target).syntax).filter(findings);
    editable.insert(target.path);
  }
  // An inherited URL may stand in a recipe, or a repository, that the user did not name.
  for (Finding& finding : findings) {
    if (!editable.contains(finding.location.path)) finding.fix.reset();
  }
  finalize(findings);
}

int FetchRun::finish(const fetch::RunReport& report) const {
  std::vector<std::string> packages;
  for (const fetch::Source& source : sources()) {
    if (source.selected) packages.push_back(source.recipe->name);
  }
  sort_unique(packages);
  return summarize(report, print_findings(report.findings, packages, options_, settings_));
}

int FetchRun::finish_with_fixes(fetch::RunReport& report) const {
  if (!options_.wants_fixes()) return finish(report);

  const DiskTree disk;
  Fixer fixer(disk, options_.unsafe_fixes);
  fixer.fix(report.findings);
  if (!options_.diff) fixer.write();
  print_refusals(fixer);
  const auto unless_failed = [&](int status) { return fixer.has_failed() ? kCouldNotRun : status; };
  if (options_.diff) return unless_failed(finish_with_diff(report, fixer.diff()));
  std::erase_if(report.findings, [&](const Finding& finding) {
    return finding.fix &&
           (options_.unsafe_fixes || finding.fix->applicability == Applicability::Safe) &&
           fixer.has_changed(finding.location.path);
  });
  report.summary.push_back(fmt::format("Fixed {}.", count_of(fixer.fixes_made(), "finding")));
  return unless_failed(finish(report));
}

int FetchRun::finish_with_diff(const fetch::RunReport& report, std::string_view diff) const {
  write_diff(diff);
  write_message(render_concise({.findings = report.findings}));
  const bool fails =
      std::any_of(report.findings.begin(), report.findings.end(),
                  [&](const Finding& finding) { return finding.severity >= settings_.fail_on; });
  return summarize(report, fails || !diff.empty() ? kFindings : kNothingToReport);
}

int FetchRun::summarize(const fetch::RunReport& report, int status) const {
  for (const std::string& line : report.summary) write_message(printable(line) + "\n");
  std::set<std::string_view> missing;
  for (const RecipeRef& target : targets_) {
    const std::vector<std::string>& imports = workspace_.load(target).missing_imports;
    missing.insert(imports.begin(), imports.end());
  }
  if (!missing.empty()) {
    write_message(fmt::format(
        "Imported from a repository that was not given: {}{}. Add it with --repo DIR.\n",
        printable(*missing.begin()), missing.size() > 1 ? ", ..." : ""));
  }
  if (!report.failure.empty()) throw Error(report.failure);
  write_message(fmt::format("Read {}: {}.\n", count_of(targets_.size(), "recipe"),
                            count_findings(report.findings)));
  return status;
}

}  // namespace spacklint
