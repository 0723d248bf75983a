#include "cli/allocation.h"
#include "cli/command_run.h"
#include "cli/commands.h"
#include "driver/check_run.h"
#include "lint/config/config_file.h"

namespace spacklint {
namespace {

struct CheckOptions : CommonOptions {
  std::string repo_since;
  bool no_fold = false;
};

/// What was checked, what was found, and what could not be seen.
std::string summary_of(const CheckResult& result, const Conclusion& conclusion, bool only_new) {
  const auto is_configuration = [](const std::string& name) {
    return !config::describes_repositories(config::section_by_name(name));
  };
  const std::size_t files = std::ranges::count_if(result.configuration_files, is_configuration);
  std::string checked = count_of(result.packages.size(), "recipe");
  if (files > 0)
    checked =
        (result.packages.empty() ? "" : checked + " and ") + count_of(files, "configuration file");
  std::string text = fmt::format("Checked {}{}: {}.\n", checked,
                                 only_new ? " for new findings" : "", conclusion.counts());
  std::size_t safe = 0;
  std::size_t unsafe = 0;
  for (const Finding& finding : conclusion.findings()) {
    if (finding.fix) ++(finding.fix->applicability == Applicability::Safe ? safe : unsafe);
  }
  if (safe > 0) text += fmt::format("--fix can mend {}.\n", safe);
  if (unsafe > 0) text += fmt::format("--fix --unsafe-fixes can mend {}.\n", safe + unsafe);
  const Coverage& coverage = result.coverage;
  if (coverage.claims > 0) {
    text += fmt::format(
        "Solved the graph for {} packages, versions and variant values; {} undecided.\n",
        coverage.claims, coverage.undecided_claims);
  }
  // No directive may have needed it, but a method's use of another package was passed over all the
  // same.
  if (coverage.lacks_builtin && std::ranges::none_of(result.not_checked, is_builtin_note))
    text += "Spack's builtin repository was not at hand. Add it with --repo DIR.\n";
  return text;
}

int run_check(CheckOptions& options) {
  expect_allocations();
  options.folds = !options.no_fold;
  options.diff_hides_findings = true;
  if (!options.repo_since.empty() && options.select.empty())
    options.extend_select.emplace_back("graph");
  const CommandRun command(options, {"check", check_rules()}, options.repo_since, true,
                           CommandRun::Folders::Apart);
  // Never freed, which would only slow the exit.
  static auto& runs = *new std::vector<Pipeline*>;
  bool only_new = false;
  for (const CheckRequest& request : command.requests()) {
    runs.push_back(new CheckRun(command.files(), request));
    only_new = only_new || request.change != nullptr || !request.baseline.path.empty();
  }
  return command.run(runs, [&](const RunResult& result, const Conclusion& conclusion) {
    return summary_of(result, conclusion, only_new);
  });
}

}  // namespace

void add_check_command(Command& program) {
  const auto options = std::make_shared<CheckOptions>();
  Command command = program.add_command(
      "check", "Lint recipes and configuration, without running them or using the network");
  add_input_options(command, *options,
                    "Recipes, environments, scopes, or folders of them (default: .)");
  add_scope_option(command, *options);
  add_change_options(command, *options);
  command.option(
      "--repo-since", "REF", options->repo_since,
      "Only what the repositories that are looked up have broken since their commit REF");
  for (const char* other : {"--since", "--staged"}) command.exclusive("--repo-since", other);
  add_report_options(command, *options);
  command.flag("--no-fold", options->no_fold, "Show every finding, however many there are");
  add_fix_options(command, *options);
  add_baseline_options(command, *options);
  command.on_run([options] { return run_check(*options); });
}

}  // namespace spacklint
