#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Reading the text that Spack, and the builds that it runs, print.
namespace spacklint::trial {

/// What a log says of the last package that Spack began to install.
struct InstallLog {
  std::string phase;
  std::string failed_patch;
  /// The output of the last build phase that ran.
  std::string output;
  /// The first error lines of the output, each with a few lines after it. Without any, the output's
  /// last lines.
  std::string telling_lines;
};

InstallLog read_install_log(std::string_view log);

/// The first line of build output that reports an error; empty if there is none.
std::string first_error(std::string_view output);

/// The numbered reasons ("1. ...", "2. ...") in an error message of Spack's solver, without their
/// numbers or the causes below them.
std::vector<std::string> numbered_reasons(std::string_view message);

/// Why the last download failed, or both digests of a mismatch; empty if the message has neither.
std::string download_error(std::string_view message);

/// The start of a text, cut to a size fit for a report.
std::string first_lines(std::string_view text);

/// `text` without the folders of absolute paths and without Spack's hashes, which differ among
/// runs.
std::string without_paths(std::string_view text);

}  // namespace spacklint::trial
