#include "cli/check_summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/reporting.h"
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

std::string summary_of(const CheckResult& result, bool only_new,
                       const std::vector<std::string>& found_repos) {
  const auto is_configuration = [](const std::string& name) {
    return !config::describes_repositories(config::section_by_name(name));
  };
  const std::size_t files = std::ranges::count_if(result.configuration_files, is_configuration);
  std::string checked = count_of(result.packages.size(), "recipe");
  if (files > 0)
    checked =
        (result.packages.empty() ? "" : checked + " and ") + count_of(files, "configuration file");
  std::string text =
      fmt::format("Checked {}{}: {}.\n", checked, only_new ? " for new findings" : "",
                  count_findings(result.findings));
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
  if (!coverage.absent_repositories.empty()) {
    text += fmt::format(
        "Configuration that names a repository that is not at hand was not compared with recipes: "
        "{}. Add it with --repo DIR.\n",
        printable(some_of(coverage.absent_repositories)));
  }
  if (!coverage.partly_known.empty()) {
    text += fmt::format("Only partly checked, as some of it cannot be read here ({}).\n",
                        printable(some_of(coverage.partly_known)));
  }
  if (!coverage.stale_entries.empty()) {
    const std::set<std::string> packages(coverage.stale_entries.begin(),
                                         coverage.stale_entries.end());
    text += fmt::format(
        "The baseline still accepts {} that went away ({}). --write-baseline drops such entries.\n",
        count_of(coverage.stale_entries.size(), "finding"), printable(some_of(packages)));
  }
  text += found_repositories_note(found_repos);
  for (const std::string& notice : coverage.notices) text += printable(notice) + "\n";
  if (coverage.lacks_builtin) {
    text +=
        "Uses of packages from Spack's builtin repository were not checked. Add it with --repo "
        "DIR.\n";
  }
  return text;
}

}  // namespace spacklint
