#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/fetch_run.h"
#include "cli/reporting.h"
#include "driver/fixing.h"
#include "fetchcheck/rules.h"
#include "fetchcheck/urls/url_check.h"
#include "lint/base/strings.h"

namespace spacklint {
namespace {

int run_urls(FetchOptions& options) {
  if (options.staged && options.wants_fixes()) {
    throw Error("fixes are made in the work tree, so they do not go with --staged");
  }
  const std::chrono::seconds max_age = options.age_limit();
  FetchRun run(options, fetch::kDeadUrl.topic, "URLs");
  fetch::Journal journal = run.journal("urls", max_age);
  fetch::RunReport report =
      fetch::check_urls(run.sources(), run.network(), journal, run.reports(fetch::kHttpsAvailable));
  run.filter(report.findings);
  if (!options.wants_fixes()) return run.finish(report);

  const DiskTree disk;
  Fixer fixer(disk, options.unsafe_fixes);
  fixer.fix(report.findings);
  if (!options.diff) fixer.write();
  print_refusals(fixer);
  const auto unless_failed = [&](int status) { return fixer.has_failed() ? kCouldNotRun : status; };
  if (options.diff) return unless_failed(run.finish_with_diff(report, fixer.diff()));
  std::erase_if(report.findings, [&](const Finding& finding) {
    return finding.fix &&
           (options.unsafe_fixes || finding.fix->applicability == Applicability::Safe) &&
           fixer.has_changed(finding.location.path);
  });
  report.summary.push_back(fmt::format("Fixed {}.", count_of(fixer.fixes_made(), "finding")));
  return unless_failed(run.finish(report));
}

}  // namespace

void add_urls_command(Command& program) {
  const auto options = std::make_shared<FetchOptions>();
  Command command =
      program.add_command("urls", "Find dead and moved URLs, without downloading any source");
  add_fetch_options(command, *options);
  add_age_option(command, *options, "12h");
  add_fix_options(command, *options);
  command.on_run([options] { return run_urls(*options); });
}

}  // namespace spacklint
