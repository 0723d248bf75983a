#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/reporting.h"
#include "cli/revisions.h"
#include "driver/check_run.h"
#include "driver/fixing.h"
#include "lint/base/strings.h"
#include "lint/report/baseline.h"
#include "lint/report/output.h"
#include "lint/source/path.h"
#include "lint/source/user_file.h"

namespace spacklint {
namespace {

struct CheckOptions : CommonOptions {
  std::string baseline;
  std::string write_baseline;
};

std::string summary_of(const CheckResult& result, bool only_new) {
  std::string text =
      fmt::format("Checked {}{}: {}.\n", count_of(result.packages.size(), "recipe"),
                  only_new ? " for new findings" : "", count_findings(result.findings));
  std::size_t safe = 0;
  std::size_t unsafe = 0;
  for (const Finding& finding : result.findings) {
    if (finding.fix) ++(finding.fix->applicability == Applicability::Safe ? safe : unsafe);
  }
  if (safe > 0) text += fmt::format("--fix can mend {}.\n", safe);
  if (unsafe > 0) text += fmt::format("--fix --unsafe-fixes can mend {}.\n", safe + unsafe);
  const Coverage& coverage = result.coverage;
  if (!coverage.partly_understood.empty()) {
    text += fmt::format(
        "Only partly understood, and so only partly checked: {} ({}). --extend-select "
        "partly-understood shows where and why.\n",
        count_of(coverage.partly_understood.size(), "recipe"),
        printable(some_of(coverage.partly_understood)));
  }
  if (coverage.claims > 0) {
    text += fmt::format(
        "Solved the graph for {} packages, versions and variant values; {} undecided.\n",
        coverage.claims, coverage.undecided_claims);
  }
  if (!coverage.missing_imports.empty()) {
    text +=
        fmt::format("Imported from a repository that was not given: {}. Add it with --repo DIR.\n",
                    printable(some_of(coverage.missing_imports)));
  }
  for (const std::string& notice : coverage.notices) text += printable(notice) + "\n";
  if (coverage.lacks_builtin) {
    text +=
        "Uses of packages from Spack's builtin repository were not checked. Add it with --repo "
        "DIR.\n";
  }
  return text;
}

int run_check(CheckOptions& options) {
  const std::unique_ptr<Revisions> revisions = Revisions::open(options);
  const Settings settings = options.settings();
  const DiskTree disk;
  const FileTree& files = revisions ? revisions->change.after() : disk;
  // Never freed, which would only slow the exit.
  static CheckRun& run =
      *new CheckRun(files, {{options.paths_or_default(), options.repos, settings.selection,
                             options.jobs, options.cache_directory(), settings.spack_version},
                            revisions ? &revisions->change : nullptr,
                            options.baseline});
  Fixer fixer(files, options.unsafe_fixes);
  CheckResult result = options.wants_fixes() ? run.fix(fixer) : run.check();
  if (!options.write_baseline.empty()) {
    save_user_file(absolute_path(options.write_baseline), render_baseline(result.findings));
    write_message(summary_of(result, false) +
                  fmt::format("Wrote {} to {}.\n", count_of(result.findings.size(), "finding"),
                              printable(options.write_baseline)));
    return kNothingToReport;
  }
  if (options.wants_fixes()) {
    if (!options.diff) fixer.write();
    print_refusals(fixer);
    if (options.diff) {
      write_diff(fixer.diff());
      write_message(fmt::format("Would fix {}.\n", count_of(fixer.fixes_made(), "finding")));
      if (fixer.has_failed()) return kCouldNotRun;
      return fixer.fixes_made() > 0 ? kFindings : kNothingToReport;
    }
    write_message(fmt::format("Fixed {}.\n", count_of(fixer.fixes_made(), "finding")));
    if (fixer.has_failed()) result = run.check();
  }
  const int status = print_findings(result.findings, result.packages, options, settings);
  write_message(summary_of(result, revisions || !options.baseline.empty()));
  return fixer.has_failed() ? kCouldNotRun : status;
}

}  // namespace

void add_check_command(Command& program) {
  const auto options = std::make_shared<CheckOptions>();
  Command command =
      program.add_command("check", "Lint recipes, without running them or using the network");
  add_input_options(command, *options);
  command.option("--spack-version", "RANGE", options->spack_version,
                 "The Spack that recipes must work in, such as 0.23, 1.2 or 1.0:1.2 (default: "
                 "what the repositories suggest)");
  add_change_options(command, *options);
  command.option("--baseline", "FILE", options->baseline,
                 "Leave out the findings that this file accepts");
  command.option("--write-baseline", "FILE", options->write_baseline,
                 "Write a file that accepts every present finding");
  add_report_options(command, *options);
  add_fix_options(command, *options);
  for (const char* other :
       {"--baseline", "--since", "--staged", "--fix", "--unsafe-fixes", "--diff"})
    command.exclusive("--write-baseline", other);
  command.on_run([options] { return run_check(*options); });
}

}  // namespace spacklint
