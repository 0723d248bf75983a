#pragma once

#include <string>
#include <vector>

#include "cli/options.h"
#include "driver/fixing.h"
#include "driver/settings.h"
#include "lint/report/finding.h"

namespace spacklint {

struct OutputFormat;

/// The format and the file that a value of `--report` names. Throws Error.
std::pair<const OutputFormat*, std::string> parse_report_option(const std::string& value);

/// Prints finalised findings as the options ask, and returns the exit status that they call for.
/// `subjects` is what was examined.
int print_findings(const std::vector<Finding>& findings, std::vector<std::string> subjects,
                   const CommonOptions& options, const Settings& settings);

void print_refusals(const Fixer& fixer);

/// "2 errors, 1 warning", or "nothing to report".
std::string count_findings(const std::vector<Finding>& findings);

}  // namespace spacklint
