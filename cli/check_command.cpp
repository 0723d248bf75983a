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

/// The words in the summary that say that only new findings were asked for, such as " for findings
/// that are new since main". Empty if all findings were asked for.
std::string limit_in_words(const CheckOptions& options) {
  if (options.staged) return " for findings that the staged changes add";
  const std::string& revision = options.since.empty() ? options.repo_since : options.since;
  return revision.empty() ? "" : " for findings that are new since " + printable(revision);
}

/// The summary of `check`: what was checked, what was found, and what could not be checked.
std::string summary_of(const CheckResult& result, const Conclusion& conclusion,
                       const CheckOptions& options) {
  const auto is_configuration = [](const std::string& name) {
    return !config::describes_repositories(config::section_by_name(name));
  };
  const std::size_t files = std::ranges::count_if(result.configuration_files, is_configuration);
  std::vector<std::string> kinds;
  if (!result.packages.empty() || files + result.modules.size() == 0)
    kinds.push_back(count_of(result.packages.size(), "recipe"));
  if (!result.modules.empty())
    kinds.push_back(count_of(result.modules.size(), "module") + " of base classes");
  if (files > 0) kinds.push_back(count_of(files, "configuration file"));
  std::string checked = kinds.back();
  kinds.pop_back();
  if (!kinds.empty()) checked = fmt::format("{} and {}", fmt::join(kinds, ", "), checked);
  std::string text =
      fmt::format("Checked {}{}: {}.\n", checked, limit_in_words(options), conclusion.counts());
  const Coverage& coverage = result.coverage;
  if (coverage.claims > 0) {
    text += fmt::format(
        "Checked whether {} packages, versions and variant values can be concretized{}.\n",
        coverage.claims,
        coverage.undecided_claims == 0
            ? ""
            : fmt::format("; the solver could not decide {} of them", coverage.undecided_claims));
  }
  // Mention a missing builtin repository even if no directive needed it and no note says so, since
  // the uses of other packages in methods went unchecked too.
  if (coverage.lacks_builtin && std::ranges::none_of(result.not_checked, is_builtin_note))
    text +=
        "Spack's builtin repository was not found, so uses of its packages were not checked. Pass "
        "it with --repo DIR.\n";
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
  // The runs are never freed, because that would only slow the exit.
  static auto& runs = *new std::vector<Pipeline*>;

  for (const CheckRequest& request : command.requests()) {
    runs.push_back(new CheckRun(command.files(), request));
  }
  return command.run(runs, [&](const RunResult& result, const Conclusion& conclusion) {
    return summary_of(result, conclusion, options);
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
  add_change_options(command, *options, "Report only the findings that come from");
  command.option("--repo-since", "REF", options->repo_since,
                 "Report only what an upgrade breaks: compare the repositories of --repo with "
                 "their git revision REF");
  for (const char* other : {"--since", "--staged"}) command.exclusive("--repo-since", other);
  add_report_options(command, *options);
  command.flag("--no-fold", options->no_fold,
               "Print every finding by itself and in full, however many there are");
  add_fix_options(command, *options);
  add_baseline_options(command, *options);
  command.on_run([options] { return run_check(*options); });
}

}  // namespace spacklint
