#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lint/report/finding.h"
#include "lint/report/rule_info.h"

namespace spacklint {

/// Everything that an output format may show.
struct Report {
  std::span<const Finding> findings;
  /// The rules that ran.
  std::vector<const RuleInfo*> rules;
  /// What was examined (packages, or the specs of trials), for formats that list passes too.
  std::vector<std::string> subjects;
  bool colour = false;
  /// The folder that paths are relative to in the formats for CI; empty for the working directory.
  std::string checkout;
  /// The command that ran, which tells apart the reports of one commit.
  std::string command;
};

struct OutputFormat {
  std::string_view name;
  std::string (*render)(const Report& report);
};

/// Every value of `--output-format`; the first is the default.
std::span<const OutputFormat> output_formats();

/// Whether `text` is what spacklint prints in one of those formats. Only such a file may be
/// replaced by a report.
bool is_report(std::string_view text);

/// Renders related places with their excerpts, and then lines of help, as the default format shows
/// them in a finding.
std::string render_notes(const std::vector<Related>& places, const std::vector<std::string>& help,
                         bool colour);

/// `text` with control characters, direction overrides and stray bytes written as escapes, so that
/// a recipe's text cannot steer a terminal or start a line of its own.
std::string printable(std::string_view text);

}  // namespace spacklint
