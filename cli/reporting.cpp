#include "cli/reporting.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "cli/console.h"
#include "driver/account.h"
#include "driver/catalogue.h"
#include "lint/base/error.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/repo/layout.h"
#include "lint/report/folding.h"
#include "lint/report/not_checked.h"
#include "lint/report/output.h"
#include "lint/source/atomic_write.h"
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

/// The root of the git checkout that holds the working directory. If the first path lies outside
/// that checkout, the result is the checkout of that path.
std::string checkout_of(const CommonOptions& options) {
  const std::string first = absolute_path(options.paths_or_default().front());
  const std::string here = enclosing_checkout(absolute_path("."));
  return !here.empty() && is_within(first, here) ? here : enclosing_checkout(first);
}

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

/// Whether the file is named like a JSON or XML report but holds neither, as when a script has left
/// a placeholder or a message there. Such a file cannot be another tool's document, so it may be
/// replaced.
bool is_spoilt_report(const std::string& path, std::string_view present) {
  static const Regex kName(R"((?i)report.*\.(?:json|sarif|xml)$)");
  return kName.search(file_name(path)) && present.find_first_of("{[<") == std::string_view::npos;
}

void require_report(const std::string& path, std::string_view present) {
  if (!is_report(present) && !is_spoilt_report(path, present))
    fail_to_write(path, "it exists, and is no report of spacklint's");
}

std::string line_of(const Finding& entry) {
  return printable(fmt::format("{}: {}{}{}", relative_path(entry.location.path), entry.message,
                               entry.help.empty() ? "" : "; ", entry.help)) +
         "\n";
}

}  // namespace

void check_report_option(const std::string& value) {
  const std::string path = parse_report_option(value).second;
  // Check now that the report may replace the file, so that a long run does not fail only at its
  // end. The check is repeated when the file is written.
  if (DiskTree().kind(path) != FileKind::File) return;
  try {
    require_report(path, read_regular_file(path, kOutputFileBytes));
  } catch (const ReadError& error) {
    fail_to_write(path, error.what());
  }
}

Conclusion::Conclusion(std::vector<Finding> findings, std::vector<Finding> account,
                       const std::vector<Part>& parts)
    : parts_(parts), account_(std::move(account)) {
  for (Finding& finding : findings)
    (is_not_checked(finding) ? account_ : findings_).push_back(std::move(finding));
  merge_shared_causes(account_);
  finalize(account_);
  for (Finding& entry : account_) settings_for(entry).selection.grade(entry);
  std::ranges::copy_if(account_, std::back_inserter(findings_), [&](const Finding& entry) {
    return entry.gap != Gap::None ||
           settings_for(entry).selection.runs(entry.rule, entry.location.path);
  });
  sort_by_place(findings_);
}

const Settings& Conclusion::settings_for(const Finding& finding) const {
  const auto closeness = [&](const Part& part) -> std::size_t {
    if (part.folder.empty()) return 1;
    return is_within(finding.location.path, part.folder) ? part.folder.size() + 1 : 0;
  };
  return std::ranges::max_element(parts_, {}, closeness)->settings;
}

Report Conclusion::report_on(std::vector<std::string> subjects,
                             const CommonOptions& options) const {
  Report report{.findings = findings_,
                .subjects = std::move(subjects),
                .checkout = checkout_of(options),
                .command = options.command};
  // A finding that keeps the run from passing is reported even if its rule is off, so the report
  // has to list that rule too.
  std::set<std::string_view> with_gaps;
  for (const Finding& finding : findings_) {
    if (finding.gap != Gap::None) with_gaps.insert(finding.rule);
  }
  for (const RuleInfo* rule : all_rules()) {
    const auto is_on = [&](const Part& part) {
      return part.settings.selection.enabled.contains(rule->name);
    };
    if (std::ranges::any_of(parts_, is_on) || with_gaps.contains(rule->name))
      report.rules.push_back(rule);
  }
  return report;
}

void Conclusion::write_reports(std::vector<std::string> subjects,
                               const CommonOptions& options) const {
  const Report report = report_on(std::move(subjects), options);
  std::set<std::string> written;
  // A report file that cannot be written does not stop the other reports from being written.
  std::exception_ptr failure;
  for (const std::string& value : options.reports) {
    const auto [format, path] = parse_report_option(value);
    try {
      if (!written.insert(path).second) fail_to_write(path, "two reports name it");
      renew_user_file(path, [&, format = format, path = path](std::string_view present) {
        require_report(path, present);
        return format->render(report);
      });
    } catch (const Error&) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void Conclusion::print(std::vector<std::string> subjects, const CommonOptions& options) const {
  // Write the report files before printing, since standard output may be a closed pipe. If one of
  // the two steps fails, the other is still done.
  std::exception_ptr failure;
  try {
    if (!options.reports.empty()) write_reports(subjects, options);
  } catch (const Error&) {
    failure = std::current_exception();
  }
  Report report = report_on(std::move(subjects), options);
  report.colour = output_has_colour();
  for (const OutputFormat& format : output_formats()) {
    if (format.name != options.output_format) continue;
    const auto render = format.name == "full" && options.folds ? render_folded : format.render;
    write_output(options.statistics ? render_statistics(findings_, format.name) : render(report));
  }
  if (failure) std::rethrow_exception(failure);
}

std::string Conclusion::counts() const {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    if (const auto count = std::ranges::count(findings_, severity, &Finding::severity); count > 0)
      counts.push_back(count_of(count, to_string(severity)));
  }
  return counts.empty() ? "nothing to report" : fmt::format("{}", fmt::join(counts, ", "));
}

std::string Conclusion::fixes_on_offer() const {
  std::size_t safe = 0;
  std::size_t unsafe = 0;
  for (const Finding& finding : findings_) {
    if (finding.fix) ++(finding.fix->applicability == Applicability::Safe ? safe : unsafe);
  }
  std::string text;
  if (safe > 0) text += fmt::format("--fix can mend {}.\n", count_of(safe, "finding"));
  if (unsafe > 0)
    text += fmt::format("--fix --unsafe-fixes can mend {}.\n", count_of(safe + unsafe, "finding"));
  return text;
}

std::string Conclusion::account(std::string_view format) const {
  constexpr std::size_t kMostShown = 5;
  // List failures first, and then the notes that concern many files, such as a missing repository.
  std::vector<Finding> shown = account_;
  std::ranges::stable_sort(shown, std::greater(), [](const Finding& entry) {
    return std::pair(entry.gap, !entry.identity.empty());
  });
  std::string text;
  // If there are only a few findings, the `not-checked` notes are still on the screen, so the
  // summary only points to them.
  if (is_one_of(format, {"full", "concise"}) && findings_.size() <= kMostShown && !shown.empty() &&
      std::ranges::count_if(findings_, is_not_checked) == std::ssize(shown)) {
    std::set<std::string> advice;
    for (const Finding& entry : std::exchange(shown, {})) {
      if (format == "concise" && !entry.help.empty()) advice.insert("; " + printable(entry.help));
    }
    text = fmt::format("Not everything was checked, as `not-checked` says above{}.\n",
                       fmt::join(advice, ""));
  }
  if (!shown.empty()) text = "Not checked:\n";
  for (std::size_t i = 0; i < std::min(shown.size(), kMostShown); ++i)
    text += "  " + line_of(shown[i]);
  if (shown.size() > kMostShown)
    text += fmt::format("  and {} more, which the rule not-checked reports\n",
                        shown.size() - kMostShown);
  if (status() == kCouldNotRun)
    text +=
        "spacklint: this run cannot pass, because it could not check all that it was asked to\n";
  return text;
}

bool Conclusion::has_gap(Gap gap) const {
  return std::ranges::count(findings_, gap, &Finding::gap) > 0;
}

bool Conclusion::reaches_fail_on() const {
  return std::ranges::any_of(findings_, [&](const Finding& finding) {
    return finding.severity >= settings_for(finding).fail_on;
  });
}

int Conclusion::status() const {
  if (has_gap(Gap::Failure)) return kCouldNotRun;
  if (reaches_fail_on()) return kFindings;
  return has_gap(Gap::Unconfirmed) ? kCouldNotRun : kNothingToReport;
}

std::string found_repositories_note(const std::vector<std::string>& found_repos) {
  if (found_repos.empty()) return "";
  return printable(fmt::format("Looked packages up where your Spack does: {}.",
                               fmt::join(found_repos, ", "))) +
         "\n";
}

std::string account_as_lines(const std::vector<Finding>& account) {
  std::string text;
  for (const Finding& entry : account) text += line_of(entry);
  return text;
}

}  // namespace spacklint
