#include "cli/check_summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/account.h"
#include "lint/base/strings.h"
#include "lint/config/config_file.h"
#include "lint/report/output.h"

namespace spacklint {

std::string found_repositories_note(const std::vector<std::string>& found_repos) {
  if (found_repos.empty()) return "";
  return printable(fmt::format("Looked packages up where your Spack does: {}.",
                               fmt::join(found_repos, ", "))) +
         "\n";
}

std::string summary_of(const CheckResult& result, const Conclusion& conclusion, bool only_new,
                       const std::vector<std::string>& found_repos) {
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
  if (!coverage.stale_entries.empty()) {
    const std::set<std::string> packages(coverage.stale_entries.begin(),
                                         coverage.stale_entries.end());
    text += fmt::format(
        "The baseline still accepts {} that went away ({}). --write-baseline drops such entries.\n",
        count_of(coverage.stale_entries.size(), "finding"), printable(some_of(packages)));
  }
  // No directive may have needed it, but a method's use of another package was passed over all the
  // same.
  if (coverage.lacks_builtin && std::ranges::none_of(result.not_checked, is_builtin_note))
    text += "Spack's builtin repository was not at hand. Add it with --repo DIR.\n";
  return text + found_repositories_note(found_repos) + conclusion.account();
}

}  // namespace spacklint
