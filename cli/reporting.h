#pragma once

#include <string>
#include <vector>

#include "cli/options.h"
#include "driver/parts.h"
#include "lint/report/finding.h"
#include "lint/report/output.h"

namespace spacklint {

/// Throws Error unless a value of `--report` names a format, and a file that a report may replace.
void check_report_option(const std::string& value);

/// How every command that reports findings ends: what it prints, and its exit status.
class Conclusion {
 public:
  /// `account` has the notes on what was not checked. `findings` must already be finalised, apart
  /// from those of the rule `not-checked`, which may be in either list.
  Conclusion(std::vector<Finding> findings, std::vector<Finding> account,
             const std::vector<Part>& parts);

  /// The findings to show, sorted by their place.
  const std::vector<Finding>& findings() const { return findings_; }

  /// Prints the findings, and writes the `--report` files. `subjects` names the packages and files
  /// that were checked.
  void print(std::vector<std::string> subjects, const CommonOptions& options) const;

  /// Writes the `--report` files and prints nothing, for a run whose output is not the findings.
  void write_reports(std::vector<std::string> subjects, const CommonOptions& options) const;

  /// The number of findings in words, such as "2 errors, 1 warning" or "nothing to report".
  std::string counts() const;

  /// The summary's lines on what was not checked, which appear even if the rule `not-checked` is
  /// off. If the findings are printed just above the summary, `format` is their output format.
  std::string account(std::string_view format = "") const;

  /// The summary's lines on how many findings have a fix.
  std::string fixes_on_offer() const;

  int status() const;

 private:
  Report report_on(std::vector<std::string> subjects, const CommonOptions& options) const;
  const Settings& settings_for(const Finding& finding) const;
  bool has_gap(Gap gap) const;
  bool reaches_fail_on() const;

  const std::vector<Part>& parts_;
  std::vector<Finding> findings_;
  std::vector<Finding> account_;
};

/// The summary's line on the repositories that were taken from the user's Spack, if there are any.
std::string found_repositories_note(const std::vector<std::string>& found_repos);
/// One line for each note on what was not checked, for a command that prints no findings.
std::string account_as_lines(const std::vector<Finding>& account);

}  // namespace spacklint
