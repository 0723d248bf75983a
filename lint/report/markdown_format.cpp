#include <fmt/format.h>

#include <map>

#include "lint/base/strings.h"
#include "lint/report/edits.h"
#include "lint/report/formats.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

// Recipe text appears only inside a code block, where no markup, link or mention is recognised.
namespace spacklint {
namespace {

/// A block of whole `lines`, whose fence is longer than any run of backticks in them.
std::string fenced(std::string_view language, std::string_view lines) {
  std::size_t longest = 2;
  std::size_t run = 0;
  for (const char c : lines) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return fmt::format("{0}{1}\n{2}{0}\n", std::string(longest + 1, '`'), language, lines);
}

std::string table_of_rules(const Report& report) {
  std::map<std::pair<std::string_view, Severity>, std::size_t> counts;
  for (const Finding& finding : report.findings) ++counts[{finding.rule, finding.severity}];
  std::string table = "| Rule | Severity | Findings |\n|---|---|--:|\n";
  for (const auto& [kind, count] : counts) {
    table += fmt::format("| `{}` | {} | {} |\n", kind.first, to_string(kind.second), count);
  }
  return table;
}

/// The lines that a fix changes, as GitHub and GitLab take them in a comment on those lines. It is
/// empty if the file on disk is not the one that was checked, or if the edits lie far apart.
std::string suggestion_for(const Finding& finding, const std::string& checkout) {
  constexpr std::uint32_t kMostLines = 20;
  const std::vector<Edit>& edits = finding.fix->edits;
  const std::string& path = edits.front().location.path;
  std::string text;
  try {
    text = DiskTree().read(path, "/");
  } catch (const ReadError&) {
    return "";
  }
  if (stable_hash(text) != edits.front().file_hash) return "";
  const std::string fixed = apply_fixes(text, {&*finding.fix}).text;
  const std::vector<std::string_view> before = split(text, '\n');
  const std::vector<std::string_view> after = split(fixed, '\n');
  std::size_t first = std::ranges::mismatch(before, after).in1 - before.begin();
  std::size_t kept = 0;
  while (first + kept < std::min(before.size(), after.size()) &&
         before[before.size() - kept - 1] == after[after.size() - kept - 1])
    ++kept;
  // A suggestion replaces at least one line, so one that only adds takes in the line above.
  if (first + kept == before.size() && first > 0) --first;
  const std::size_t last = before.size() - kept;
  if (last - first > kMostLines) return "";
  std::string lines;
  for (std::size_t i = first; i < after.size() - kept; ++i)
    lines.append(printable(replace_all(after[i], "\r", ""))).push_back('\n');
  return fmt::format("{}, {}: {}\n{}\n", printable(relative_path(path, checkout)),
                     last - first == 1 ? fmt::format("line {}", last)
                                       : fmt::format("lines {} to {}", first + 1, last),
                     printable(finding.message), fenced("suggestion", lines));
}

}  // namespace

std::string code_block(std::string_view text) {
  return fenced("text", fmt::format("{}\n", trim(text)));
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
  std::string suggestions;
  for (const Finding& finding : report.findings.first(shown)) {
    if (finding.fix && suggestions.size() < kMostBytes)
      suggestions += suggestion_for(finding, report.checkout);
  }
  if (!suggestions.empty())
    text += "\n**Suggestions**, each to paste into a comment on its lines:\n\n" +
            code_block(suggestions);
  return text;
}

}  // namespace spacklint
