#include <fmt/format.h>

#include "cli/allocation.h"
#include "cli/check_summary.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/reporting.h"
#include "cli/scene.h"
#include "driver/check_run.h"
#include "driver/fixing.h"

#include "lint/base/strings.h"
#include "lint/report/output.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

struct CheckOptions : CommonOptions {
  std::string baseline;
  std::string write_baseline;
  std::string repo_since;
  bool no_fold = false;
};

int run_check(CheckOptions& options) {
  expect_allocations();
  options.folds = !options.no_fold;
  if (!options.repo_since.empty() && options.select.empty())
    options.extend_select.emplace_back("graph");
  const std::vector<std::string> found_repos = options.find_repos();
  const Scene scene(options, options.repo_since);
  CommandRules rules{"check"};
  for (const Rule* rule : check_rules()) rules.own.push_back(&rule->info);
  std::vector<Finding> unreported;
  Settings settings = options.settings_for(rules, unreported);
  if (!options.baseline.empty() || !options.write_baseline.empty())
    settings.baseline = {options.baseline};
  const CheckPlan plan{
      options.paths_or_default(), options.repos,          settings.selection, options.jobs,
      options.open_store(),       settings.spack_version, !options.isolated};
  // Never freed, which would only slow the exit.
  static CheckRun& run = *new CheckRun(scene.files(), {plan, scene.change(), settings.baseline});
  Fixer fixer(scene.files(), options.unsafe_fixes);
  CheckResult result = options.wants_fixes() ? run.fix(fixer) : run.check();
  if (options.fix && !options.diff) {
    fixer.write();
    // What was checked last had the fixes of a file that could then not be written.
    if (fixer.has_failed()) result = run.check();
  }
  print_refusals(fixer);
  std::ranges::move(unreported, std::back_inserter(result.not_checked));
  const Conclusion conclusion(result.findings, result.not_checked, settings);
  const bool is_incomplete = fixer.has_failed() || conclusion.status() == kCouldNotRun;
  std::vector<std::string> subjects = result.packages;
  std::ranges::copy_if(result.configuration_files, std::back_inserter(subjects),
                       [](const std::string& name) { return file_name(name) != "repo.yaml"; });

  if (!options.write_baseline.empty()) {
    const std::size_t kept = write_baseline(options.write_baseline, plan, result);
    conclusion.write_reports(std::move(subjects), options);
    write_message(
        summary_of(result, conclusion, false, found_repos) +
        fmt::format(
            "Wrote {} to {}{}.\n", count_of(baseline_of(result.findings).size(), "finding"),
            printable(options.write_baseline),
            kept > 0 ? fmt::format(", and kept {} that this run did not cover", kept) : ""));
    return is_incomplete ? kCouldNotRun : kNothingToReport;
  }
  if (options.diff) {
    conclusion.write_reports(std::move(subjects), options);
    write_diff(fixer.diff());
    write_message(fmt::format("Would fix {}.\n{}", count_of(fixer.fixes_made(), "finding"),
                              conclusion.account()));
    if (is_incomplete) return kCouldNotRun;
    return fixer.fixes_made() > 0 ? kFindings : kNothingToReport;
  }
  if (options.fix)
    write_message(fmt::format("Fixed {}.\n", count_of(fixer.fixes_made(), "finding")));

  conclusion.print(std::move(subjects), options);
  const bool only_new = scene.change() != nullptr || !settings.baseline.path.empty();
  write_message(summary_of(result, conclusion, only_new, found_repos));
  return is_incomplete ? kCouldNotRun : conclusion.status();
}

}  // namespace

void add_check_command(Command& program) {
  const auto options = std::make_shared<CheckOptions>();
  Command command = program.add_command(
      "check", "Lint recipes and configuration, without running them or using the network");
  add_input_options(command, *options,
                    "Recipes, environments, scopes, or folders of them (default: .)");
  command.option("--spack-version", "RANGE", options->spack_version,
                 "The Spack that recipes must work in, such as 0.23, 1.2 or 1.0:1.2 (default: "
                 "what the repositories suggest)");
  add_change_options(command, *options);
  command.option(
      "--repo-since", "REF", options->repo_since,
      "Only what the repositories that are looked up have broken since their commit REF");
  for (const char* other : {"--since", "--staged"}) command.exclusive("--repo-since", other);
  command.option("--baseline", "FILE", options->baseline,
                 "Leave out the findings that this file accepts");
  command.option("--write-baseline", "FILE", options->write_baseline,
                 "Write a file that accepts every present finding");
  add_report_options(command, *options);
  command.flag("--no-fold", options->no_fold, "Show every finding, however many there are");
  add_fix_options(command, *options);
  for (const char* other :
       {"--baseline", "--since", "--staged", "--repo-since", "--fix", "--unsafe-fixes", "--diff"})
    command.exclusive("--write-baseline", other);
  command.on_run([options] { return run_check(*options); });
}

}  // namespace spacklint
