#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/fixing.h"
#include "cli/reporting.h"
#include "cli/revisions.h"
#include "lint/base/strings.h"
#include "lint/report/baseline.h"
#include "lint/report/output.h"
#include "lint/source/path.h"
#include "lint/source/user_file.h"
#include "rules/check_change.h"

namespace spacklint {
namespace {

struct CheckOptions : CommonOptions {
  std::string baseline;
  std::string write_baseline;
};

/// Finds what there is to report, as often as fixes call for it.
class CheckRun {
 public:
  explicit CheckRun(CheckOptions& options)
      : options_(options),
        revisions_(Revisions::open(options)),
        settings_(load_settings(options)) {}

  const Settings& settings() const { return settings_; }
  const FileTree& files() const { return revisions_ ? revisions_->change.after() : disk_; }
  bool reports_only_new() const { return revisions_ || !options_.baseline.empty(); }

  CheckResult check(const FileTree& files) const {
    // The last one is never freed, which would only slow the exit.
    static auto& checker = *new std::optional<Checker>;
    const bool has_fixes = &files != &this->files();
    checker.emplace(files,
                    CheckPlan{options_.paths_or_default(), options_.repos, settings_.selection,
                              options_.jobs, has_fixes ? "" : options_.cache_directory()});
    const std::vector<Target> targets = checker->workspace().find_targets(checker->plan().paths);
    CheckResult result =
        revisions_ ? check_change(*checker, targets, revisions_->change) : checker->check(targets);
    checker->save_cache();
    if (!options_.baseline.empty()) subtract_baseline_file(result.findings, options_.baseline);
    return result;
  }

 private:
  const CheckOptions& options_;
  DiskTree disk_;
  std::unique_ptr<Revisions> revisions_;
  Settings settings_;
};

/// The first few of `names`.
template <typename Names>
std::string some_of(const Names& names) {
  constexpr std::size_t kShown = 3;
  const auto end =
      std::next(names.begin(), static_cast<std::ptrdiff_t>(std::min(names.size(), kShown)));
  return printable(fmt::format("{}{}", fmt::join(names.begin(), end, ", "),
                               names.size() > kShown ? ", ..." : ""));
}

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

int run_check(CheckOptions& options) {
  const CheckRun run(options);
  CheckResult result = run.check(run.files());
  if (!options.write_baseline.empty()) {
    save_user_file(absolute_path(options.write_baseline), render_baseline(result.findings));
    write_message(summary_of(result, false) +
                  fmt::format("Wrote {} to {}.\n", count_of(result.findings.size(), "finding"),
                              printable(options.write_baseline)));
    return kNothingToReport;
  }
  bool written = true;
  if (options.wants_fixes()) {
    // One fix may uncover another. Going on until none is left makes a second run change nothing.
    constexpr int kMostPasses = 10;
    Fixer fixer(run.files(), options.unsafe_fixes);
    for (int pass = 0; pass < kMostPasses && fixer.fix(result.findings); ++pass) {
      result = run.check(fixer.files());
    }
    if (!options.diff) fixer.write();
    print_refusals(fixer);
    if (options.diff) {
      write_diff(fixer.diff());
      write_message(fmt::format("Would fix {}.\n", count_of(fixer.fixes_made(), "finding")));
      if (fixer.has_failed()) return kCouldNotRun;
      return fixer.fixes_made() > 0 ? kFindings : kNothingToReport;
    }
    write_message(fmt::format("Fixed {}.\n", count_of(fixer.fixes_made(), "finding")));
    written = !fixer.has_failed();
    if (!written) result = run.check(run.files());
  }
  const int status = print_findings(result.findings, result.packages, options, run.settings());
  write_message(summary_of(result, run.reports_only_new()));
  return written ? status : kCouldNotRun;
}

}  // namespace

void add_check_command(Command& program) {
  const auto options = std::make_shared<CheckOptions>();
  Command command =
      program.add_command("check", "Lint recipes, without running them or using the network");
  add_input_options(command, *options);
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
