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
  /// `findings` are finalised, apart from those of `not-checked`, which may be in either list.
  Conclusion(std::vector<Finding> findings, std::vector<Finding> account,
             const std::vector<Part>& parts);

  /// What is to be shown, in order.
  const std::vector<Finding>& findings() const { return findings_; }

  /// Prints the findings, and writes the reports. `subjects` is what was examined.
  void print(std::vector<std::string> subjects, const CommonOptions& options) const;

  /// Only writes the reports, for a run that prints something else than findings.
  void write_reports(std::vector<std::string> subjects, const CommonOptions& options) const;

  /// "2 errors, 1 warning", or "nothing to report".
  std::string counts() const;

  /// The summary's lines on what was not judged. They are there even if `not-checked` is off.
  /// `format` is that of findings which the reader has just above the summary, if there are such.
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
/// A line for each entry of an account, for a command that has no findings to print them with.
std::string account_as_lines(const std::vector<Finding>& account);

}  // namespace spacklint
