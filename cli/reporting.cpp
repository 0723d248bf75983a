#include "cli/reporting.h"

#include <fmt/format.h>

#include <map>

#include "cli/console.h"
#include "driver/catalogue.h"
#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/report/output.h"
#include "lint/source/path.h"
#include "lint/source/user_file.h"

namespace spacklint {
namespace {

std::string render_statistics(const std::vector<Finding>& findings, std::string_view format) {
  if (!is_one_of(format, {"full", "concise", "json"})) {
    throw Error("--statistics goes with the output formats full, concise and json");
  }
  struct Tally {
    std::string_view rule;
    std::size_t count = 0;
    std::size_t fixable = 0;
  };
  std::map<std::string_view, Tally> by_rule;
  for (const Finding& finding : findings) {
    Tally& tally = by_rule.try_emplace(finding.rule, Tally{finding.rule}).first->second;
    ++tally.count;
    tally.fixable += finding.fix ? 1 : 0;
  }
  std::vector<Tally> tallies;
  tallies.reserve(by_rule.size());
  for (const auto& [rule, tally] : by_rule) tallies.push_back(tally);
  std::stable_sort(tallies.begin(), tallies.end(),
                   [](const Tally& a, const Tally& b) { return a.count > b.count; });
  std::vector<std::string> lines;
  lines.reserve(tallies.size());
  for (const auto& [rule, count, fixable] : tallies) {
    lines.push_back(
        format == "json"
            ? fmt::format(R"({{"rule": "{}", "count": {}, "fixable": {}}})", rule, count, fixable)
            : fmt::format("{:>6}  {}{}\n", count, rule,
                          fixable > 0 ? fmt::format(" ({} fixable)", fixable) : ""));
  }
  return format == "json" ? fmt::format("[{}]\n", fmt::join(lines, ",\n "))
                          : fmt::format("{}", fmt::join(lines, ""));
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
  Report report{.findings = findings, .subjects = std::move(subjects)};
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
    write_output(options.statistics ? render_statistics(findings, format.name)
                                    : format.render(report));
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
