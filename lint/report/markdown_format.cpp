#include <fmt/format.h>

#include <map>

#include "lint/base/strings.h"
#include "lint/report/formats.h"

// Recipe text appears only inside a code block, where no markup, link or mention is recognised.
namespace spacklint {
namespace {

std::string table_of_rules(const Report& report) {
  std::map<std::pair<std::string_view, Severity>, std::size_t> counts;
  for (const Finding& finding : report.findings) ++counts[{finding.rule, finding.severity}];
  std::string table = "| Rule | Severity | Findings |\n|---|---|--:|\n";
  for (const auto& [kind, count] : counts) {
    table += fmt::format("| `{}` | {} | {} |\n", kind.first, to_string(kind.second), count);
  }
  return table;
}

}  // namespace

std::string code_block(std::string_view text) {
  std::size_t longest = 2;
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return fmt::format("{0}text\n{1}\n{0}\n", std::string(longest + 1, '`'), trim(text));
}

std::string render_markdown(const Report& report) {
  // GitHub drops a step's whole summary past 1 MiB, and a step may hold several reports.
  constexpr std::size_t kMostBytes = 100'000;
  if (report.findings.empty()) return "**No findings.**\n";
  std::string listing;
  std::size_t shown = 0;
  for (; shown < report.findings.size(); ++shown) {
    const std::string entry = render_full({.findings = report.findings.subspan(shown, 1)});
    if (listing.size() + entry.size() > kMostBytes) break;
    listing += entry;
  }
  std::string text = fmt::format("**{}**\n\n{}\n{}", count_of(report.findings.size(), "finding"),
                                 table_of_rules(report), code_block(listing));
  if (shown < report.findings.size()) {
    text += fmt::format("\n{} more not shown.\n", report.findings.size() - shown);
  }
  return text;
}

}  // namespace spacklint
