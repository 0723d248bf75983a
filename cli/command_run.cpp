#include "cli/command_run.h"

#include "cli/console.h"
#include "driver/joint_run.h"
#include "driver/lookups.h"
#include "lint/report/formats.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"

namespace spacklint {

namespace {

/// Divides the paths into parts by the settings that apply to them. Also puts the repositories of
/// all parts into `options.repos`, where the Scene and the command read them.
std::vector<Part> parts_for(CommonOptions& options, bool is_upgrade, CommandRun::Folders folders) {
  const bool has_change = !options.since.empty() || options.staged;
  if (has_change) take_out_links(options.paths);
  const std::vector<std::string> paths = options.paths_or_default();
  std::vector<Part> parts = folders == CommandRun::Folders::Apart
                                ? divide(options, paths)
                                : std::vector{undivided(options, paths, paths.front())};
  options.repos.clear();
  for (Part& part : parts) {
    if (has_change || is_upgrade) {
      take_out_links(part.settings.repos);
      part.settings.selection.foreign_folders = foreign_folders(paths, part.settings.repos);
    }
    for (const std::string& lookup : part.settings.repos) {
      if (!contains(options.repos, lookup)) options.repos.push_back(lookup);
    }
  }
  return parts;
}

}  // namespace

CommandRun::CommandRun(CommonOptions& options, const CommandRules& rules,
                       const std::string& repo_since, bool fills_sparse, Folders folders)
    : options_(options),
      parts_(parts_for(options, !repo_since.empty(), folders)),
      scene_(options, repo_since, fills_sparse) {
  for (Part& part : parts_) {
    for (const std::string& name : fit_to_command(part.settings, options, rules)) {
      unreported_.push_back(not_checked(
          name, Location::of_path(absolute_path(parts_.front().paths.front())),
          fmt::format("{} was selected, but `{}` does not report it", name, rules.command),
          fmt::format("`spacklint rule {}` says which command does", name)));
    }
    if (scene_.change() != nullptr) review_edits(part.settings, scene_.change()->paths());
    const bool has_own_baseline = options.baseline.empty() && options.write_baseline.empty();
    requests_.push_back(
        {part.plan(options, options.jobs, options.open_store()), scene_.change(),
         has_own_baseline ? part.settings.baseline : BaselineSource{options.baseline}, rules,
         !repo_since.empty(), options.folds && !options.fix && !options.diff});
  }
}

std::string CommandRun::closing_lines(const RunResult& result, const Conclusion& conclusion) const {
  std::string text = options_.diff ? "" : conclusion.fixes_on_offer();
  if (!result.accepted.empty())
    text += fmt::format("The baseline hides {}.\n", count_of(result.accepted.size(), "finding"));
  if (!result.stale.empty()) {
    std::set<std::string> packages;
    for (const BaselineEntry& entry : result.stale) packages.insert(entry.package);
    text += fmt::format(
        "The baseline still accepts {} that went away ({}). --write-baseline drops such entries.\n",
        count_of(result.stale.size(), "finding"), printable(some_of(packages)));
  }
  std::vector<std::string> found_repos;
  for (const Part& part : parts_) {
    for (const std::string& root : part.found_repos) {
      if (!contains(found_repos, root)) found_repos.push_back(root);
    }
  }
  const bool follows_findings = output_and_messages_meet() && !options_.diff &&
                                !options_.statistics && options_.write_baseline.empty();
  return text + found_repositories_note(found_repos) +
         conclusion.account(follows_findings ? options_.output_format : "");
}

int CommandRun::run(std::vector<Pipeline*> pipelines, const Summary& summary) const {
  Fixer fixer(pipelines.front()->files(), options_.unsafe_fixes);
  JointRun joint(std::move(pipelines));
  const RunResult* last = options_.wants_fixes() ? &joint.fix(fixer) : &joint.check();
  if (options_.fix && !options_.diff) {
    fixer.write();
    // Check again if a file could not be written, since the last check saw that file with its
    // fixes.
    if (fixer.has_failed()) last = &joint.check();
  }
  const RunResult& result = *last;
  // A single part may have no recipes, but a run in which all parts together checked nothing fails.
  if (parts_.size() > 1 && result.targets.empty() && result.configuration_files.empty() &&
      result.not_checked.empty() && result.findings.empty() && scene_.change() == nullptr)
    throw Error(fmt::format("no recipes in {}", options_.paths_or_default().front()));
  for (const auto& [path, refusal] : fixer.refusals())
    write_message(fmt::format("spacklint: {}\n", printable(refusal.message)));
  std::vector<Finding> account = result.not_checked;
  account.insert(account.end(), unreported_.begin(), unreported_.end());
  const Conclusion conclusion(result.findings, std::move(account), parts_);
  const int status = fixer.has_failed() || result.is_cut_short ? kCouldNotRun : conclusion.status();
  std::vector<std::string> subjects = result.packages;
  std::ranges::copy_if(result.configuration_files, std::back_inserter(subjects),
                       [](const std::string& name) { return file_name(name) != "repo.yaml"; });
  const std::string closing = summary(result, conclusion) + closing_lines(result, conclusion);

  const std::string& path = options_.write_baseline;
  if (!path.empty() && result.is_cut_short) {
    write_message(
        fmt::format("spacklint: {} is not written, as the run was cut short\n", printable(path)));
  } else if (!path.empty()) {
    const auto [found, kept] = joint.write_baseline(path);
    conclusion.write_reports(std::move(subjects), options_);
    write_message(fmt::format(
        "{}Wrote {} to {}{}.\n", closing, count_of(found, "finding"), printable(path),
        kept > 0 ? fmt::format(", and kept {} that this run did not cover", kept) : ""));
    return status == kCouldNotRun ? status : kNothingToReport;
  }
  const std::string fixes = count_of(fixer.fixes_made(), "finding");
  if (options_.diff) {
    const std::string diff = result.diff + fixer.diff();
    const int of_diff = diff.empty() ? kNothingToReport : kFindings;
    conclusion.write_reports(std::move(subjects), options_);
    write_diff(diff);
    if (contains(diff, "\n+++ b/../")) {
      write_message(
          "This diff leaves the working directory, so apply it with `git apply --unsafe-paths`.\n");
    }
    const std::size_t unsafe =
        std::ranges::count_if(conclusion.findings(), [&](const Finding& each) {
          return !options_.unsafe_fixes && each.fix &&
                 each.fix->applicability == Applicability::Unsafe;
        });
    const std::string unshown =
        unsafe == 0 ? ""
                    : fmt::format("Add --unsafe-fixes to see the fixes for {} too.\n",
                                  count_of(unsafe, "other finding"));
    if (options_.diff_hides_findings) {
      write_message(fmt::format("Would fix {}.\n{}{}", fixes, unshown, conclusion.account()));
      return status == kCouldNotRun ? status : of_diff;
    }
    write_message(render_concise({.findings = conclusion.findings()}) + closing + unshown);
    return std::max(status, of_diff);
  }
  conclusion.print(std::move(subjects), options_);
  if (options_.fix)
    write_message(fixer.fixes_made() == 0 ? "No fix was made.\n"
                                          : fmt::format("Fixed {}.\n", fixes));
  write_message(closing);
  return status;
}

}  // namespace spacklint
