#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/fixing.h"
#include "cli/reporting.h"
#include "lint/base/strings.h"
#include "lint/report/output.h"
#include "rules/check.h"

namespace spacklint {
namespace {

struct CheckOptions : CommonOptions {};

CheckResult check_tree(const FileTree& files, const CheckOptions& options,
                       const Settings& settings) {
  // The last workspace is never freed, which would only slow the exit.
  static auto& workspace = *new std::unique_ptr<Workspace>;
  workspace.reset();
  workspace = std::make_unique<Workspace>(files, options.repos, options.jobs);
  return check_targets(*workspace, workspace->find_targets(options.paths_or_default()),
                       settings.selection);
}

/// The first few of `names`.
template <typename Names>
std::string some_of(const Names& names) {
  constexpr std::size_t kShown = 3;
  const auto end =
      std::next(names.begin(), static_cast<std::ptrdiff_t>(std::min(names.size(), kShown)));
  return printable(fmt::format("{}{}", fmt::join(names.begin(), end, ", "),
                               names.size() > kShown ? ", ..." : ""));
}

std::string summary_of(const CheckResult& result) {
  std::string text = fmt::format("Checked {}: {}.\n", count_of(result.packages.size(), "recipe"),
                                 count_findings(result.findings));
  std::size_t safe = 0;
  std::size_t unsafe = 0;
  for (const Finding& finding : result.findings) {
    if (finding.fix) ++(finding.fix->applicability == Applicability::Safe ? safe : unsafe);
  }
  if (safe + unsafe > 0)
    text += fmt::format("--fix can mend {}, and --unsafe-fixes {} more.\n", safe, unsafe);
  const Coverage& coverage = result.coverage;
  if (!coverage.partly_understood.empty()) {
    text += fmt::format(
        "Only partly understood, and so only partly checked: {} ({}). `spacklint dump` shows what "
        "is unknown.\n",
        count_of(coverage.partly_understood.size(), "recipe"), some_of(coverage.partly_understood));
  }
  if (!coverage.missing_imports.empty()) {
    text +=
        fmt::format("Imported from a repository that was not given: {}. Add it with --repo DIR.\n",
                    some_of(coverage.missing_imports));
  }
  if (coverage.lacks_builtin) {
    text +=
        "Uses of packages from Spack's builtin repository were not checked. Add it with --repo "
        "DIR.\n";
  }
  return text;
}

int run_check(const CheckOptions& options) {
  const Settings settings = load_settings(options);
  const DiskTree disk;
  CheckResult result = check_tree(disk, options, settings);
  bool written = true;
  if (options.wants_fixes()) {
    // One fix may uncover another. Going on until none is left makes a second run change nothing.
    constexpr int kMostPasses = 10;
    Fixer fixer(disk, options.unsafe_fixes);
    for (int pass = 0; pass < kMostPasses && fixer.fix(result.findings); ++pass) {
      result = check_tree(fixer.files(), options, settings);
    }
    if (options.diff) {
      write_output(fixer.diff());
      write_message(fmt::format("Would fix {}.\n", count_of(fixer.fixes_made(), "finding")));
      return fixer.fixes_made() > 0 ? kFindings : kNothingToReport;
    }
    written = fixer.write();
    if (written) write_message(fmt::format("Fixed {}.\n", count_of(fixer.fixes_made(), "finding")));
    if (!written) result = check_tree(disk, options, settings);
  }
  const int status = print_findings(result.findings, result.packages, options, settings);
  write_message(summary_of(result));
  return written ? status : kCouldNotRun;
}

}  // namespace

void add_check_command(Command& program) {
  const auto options = std::make_shared<CheckOptions>();
  Command command =
      program.add_command("check", "Lint recipes, without running them or using the network");
  add_input_options(command, *options);
  add_report_options(command, *options);
  add_fix_options(command, *options);
  command.on_run([options] { return run_check(*options); });
}

}  // namespace spacklint
