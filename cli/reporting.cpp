#include "cli/reporting.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/console.h"
#include "driver/catalogue.h"
#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/repo/layout.h"
#include "lint/report/folding.h"
#include "lint/report/output.h"
#include "lint/source/path.h"
#include "lint/source/user_file.h"

namespace spacklint {
namespace {

std::string render_statistics(const std::vector<Finding>& findings, std::string_view format) {
  if (!is_one_of(format, {"full", "concise", "json"})) {
    throw Error("--statistics goes with the output formats full, concise and json");
  }
  const std::vector<RuleTally> tallies = tally_by_rule(findings);
  if (format != "json") return render_tallies(tallies);
  std::vector<std::string> lines;
  lines.reserve(tallies.size());
  for (const auto& [rule, count, fixable] : tallies)
    lines.push_back(
        fmt::format(R"({{"rule": "{}", "count": {}, "fixable": {}}})", rule, count, fixable));
  return fmt::format("[{}]\n", fmt::join(lines, ",\n "));
}

/// That of the working directory, unless the run is about another.
std::string checkout_of(const CommonOptions& options) {
  const std::string first = absolute_path(options.paths_or_default().front());
  const std::string here = enclosing_checkout(absolute_path("."));
  return !here.empty() && is_within(first, here) ? here : enclosing_checkout(first);
}

}  // namespace

std::pair<const OutputFormat*, std::string> parse_report_option(const std::string& value) {
  const std::size_t equals = value.find('=');
  std::vector<std::string_view> names;
  for (const OutputFormat& format : output_formats()) {
    if (value.substr(0, equals) == format.name && equals < value.size() - 1)
      return {&format, absolute_path(value.substr(equals + 1))};
    names.push_back(format.name);
  }
  throw Error(
      fmt::format("--report {}: give FORMAT=FILE, with one of {}", value, fmt::join(names, ", ")));
}

int print_findings(const std::vector<Finding>& findings, std::vector<std::string> subjects,
                   const CommonOptions& options, const Settings& settings) {
  Report report{.findings = findings,
                .subjects = std::move(subjects),
                .checkout = checkout_of(options),
                .command = options.command};
  for (const RuleInfo* rule : all_rules()) {
    if (settings.selection.enabled.contains(rule->name)) report.rules.push_back(rule);
  }
  // Files first, since the reader of the output may have left. Neither failure stops the other.
  std::exception_ptr failure;
  for (const std::string& value : options.reports) {
    const auto [format, path] = parse_report_option(value);
    try {
      save_user_file(path, format->render(report));
    } catch (const Error&) {
      failure = std::current_exception();
    }
  }
  report.colour = output_has_colour();
  for (const OutputFormat& format : output_formats()) {
    if (format.name != options.output_format) continue;
    const auto render = format.name == "full" && options.folds ? render_folded : format.render;
    write_output(options.statistics ? render_statistics(findings, format.name) : render(report));
  }
  if (failure) std::rethrow_exception(failure);
  const bool fails = std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) {
    return finding.severity >= settings.fail_on;
  });
  return fails ? kFindings : kNothingToReport;
}

void print_refusals(const Fixer& fixer) {
  for (const auto& [path, refusal] : fixer.refusals())
    write_message(fmt::format("spacklint: {}\n", printable(refusal.message)));
}

std::string count_findings(const std::vector<Finding>& findings) {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    const auto count = std::count_if(findings.begin(), findings.end(), [&](const Finding& finding) {
      return finding.severity == severity;
    });
    if (count > 0) counts.push_back(count_of(count, to_string(severity)));
  }
  return counts.empty() ? "nothing to report" : fmt::format("{}", fmt::join(counts, ", "));
}

}  // namespace spacklint
