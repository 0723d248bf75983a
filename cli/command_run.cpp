#include "cli/command_run.h"

#include "cli/console.h"
#include "driver/lookups.h"
#include "lint/report/formats.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"

namespace spacklint {

CommandRun::CommandRun(CommonOptions& options, const CommandRules& rules,
                       const std::string& repo_since, bool fills_sparse)
    : options_(options),
      found_repos_(options.find_repos()),
      scene_(options, repo_since, fills_sparse),
      settings_(options.settings()) {
  const std::vector<std::string> paths = options.paths_or_default();
  settings_.selection.foreign_folders = foreign_folders(paths, options.repos);
  for (const std::string& name : fit_to_command(settings_, options, rules)) {
    unreported_.push_back(not_checked(
        name, Location::of_path(absolute_path(paths.front())),
        fmt::format("{} was selected, but `{}` does not report it", name, rules.command),
        fmt::format("`spacklint rule {}` says which command does", name)));
  }
  if (scene_.change() != nullptr) review_edits(settings_, scene_.change()->paths());
  request_ = {{paths, options.repos, settings_.selection, options.jobs, options.open_store(),
               settings_.spack_version, !options.isolated, settings_.scopes},
              scene_.change(),
              settings_.baseline,
              rules};
  if (!options.baseline.empty() || !options.write_baseline.empty())
    request_.baseline = {options.baseline};
}

std::string CommandRun::closing_lines(const RunResult& result, const Conclusion& conclusion) const {
  std::string text;
  if (const std::vector<std::string>& stale = result.coverage.stale_entries; !stale.empty()) {
    text += fmt::format(
        "The baseline still accepts {} that went away ({}). --write-baseline drops such entries.\n",
        count_of(stale.size(), "finding"),
        printable(some_of(std::set(stale.begin(), stale.end()))));
  }
  return text + found_repositories_note(found_repos_) + conclusion.account();
}

int CommandRun::run(Pipeline& pipeline, const Summary& summary) const {
  Fixer fixer(pipeline.files(), options_.unsafe_fixes);
  RunResult result = options_.wants_fixes() ? pipeline.fix(fixer) : pipeline.check();
  if (options_.fix && !options_.diff) {
    fixer.write();
    // What was checked last had the fixes of a file that could then not be written.
    if (fixer.has_failed()) result = pipeline.check();
  }
  for (const auto& [path, refusal] : fixer.refusals())
    write_message(fmt::format("spacklint: {}\n", printable(refusal.message)));
  result.not_checked.insert(result.not_checked.end(), unreported_.begin(), unreported_.end());
  const Conclusion conclusion(result.findings, result.not_checked, settings_);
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
    const std::size_t kept = pipeline.write_baseline(path, result);
    conclusion.write_reports(std::move(subjects), options_);
    write_message(fmt::format(
        "{}Wrote {} to {}{}.\n", closing, count_of(baseline_of(result.findings).size(), "finding"),
        printable(path),
        kept > 0 ? fmt::format(", and kept {} that this run did not cover", kept) : ""));
    return status == kCouldNotRun ? status : kNothingToReport;
  }
  const std::string fixes = count_of(fixer.fixes_made(), "finding");
  if (options_.diff) {
    const std::string diff = result.diff + fixer.diff();
    const int of_diff = diff.empty() ? kNothingToReport : kFindings;
    conclusion.write_reports(std::move(subjects), options_);
    write_diff(diff);
    if (options_.diff_hides_findings) {
      write_message(fmt::format("Would fix {}.\n{}", fixes, conclusion.account()));
      return status == kCouldNotRun ? status : of_diff;
    }
    write_message(render_concise({.findings = conclusion.findings()}) + closing);
    return std::max(status, of_diff);
  }
  if (options_.fix) write_message(fmt::format("Fixed {}.\n", fixes));
  conclusion.print(std::move(subjects), options_);
  write_message(closing);
  return status;
}

}  // namespace spacklint
