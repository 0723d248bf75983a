#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "lint/base/strings.h"
#include "lint/report/edits.h"
#include "lint/report/formats.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

// Recipe text appears only inside a code block, where no markup, link or mention is recognised.
namespace spacklint {
namespace {

// The size limit of the report. GitHub drops a step's whole summary if it exceeds 1 MiB, and a step
// may hold several reports.
constexpr std::size_t kMostBytes = 100'000;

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

/// The lines that some fixes of one file change, and what takes their place.
struct Suggestion {
  std::vector<const Finding*> findings;
  /// The first replaced line, counted from 0.
  std::size_t begin = 0;
  /// The line after the last replaced one, counted from 0.
  std::size_t end = 0;
  std::string lines{};

  const std::string& path() const { return findings[0]->fix->edits.front().location.path; }
};

/// Combines the findings' fixes into one suggestion. Returns nothing if the file on disk is not the
/// one that was checked, if the fixes overlap, or if the edits lie far apart.
std::optional<Suggestion> suggestion_for(std::vector<const Finding*> findings) {
  constexpr std::uint32_t kMostLines = 20;
  Suggestion suggestion{std::move(findings)};
  std::vector<const Fix*> fixes;
  fixes.reserve(suggestion.findings.size());
  for (const Finding* each : suggestion.findings) fixes.push_back(&*each->fix);
  std::string text;
  try {
    text = DiskTree().read(suggestion.path(), "/");
  } catch (const ReadError&) {
    return std::nullopt;
  }
  if (stable_hash(text) != fixes[0]->edits.front().file_hash) return std::nullopt;
  const EditedText fixed = apply_fixes(text, fixes);
  const std::vector<std::string_view> before = split(text, '\n');
  const std::vector<std::string_view> after = split(fixed.text, '\n');
  std::size_t first = std::ranges::mismatch(before, after).in1 - before.begin();
  std::size_t kept = 0;
  while (first + kept < std::min(before.size(), after.size()) &&
         before[before.size() - kept - 1] == after[after.size() - kept - 1])
    ++kept;
  // A suggestion must replace at least one line, so a pure insertion also includes the line above.
  if (first + kept == before.size() && first > 0) --first;
  suggestion.begin = first;
  suggestion.end = before.size() - kept;
  if (fixed.applied.size() != fixes.size() || suggestion.end - first > kMostLines)
    return std::nullopt;
  for (std::size_t i = first; i < after.size() - kept; ++i)
    suggestion.lines.append(printable(replace_all(after[i], "\r", ""))).push_back('\n');
  return suggestion;
}

/// Renders the fixes as `suggestion` blocks, which GitHub and GitLab accept in a review comment. No
/// two blocks share a line, because the author could accept only one of them.
std::string suggestions_for(std::span<const Finding> findings, const std::string& checkout) {
  std::vector<Suggestion> all;
  for (const Finding& finding : findings) {
    std::optional<Suggestion> own = finding.fix ? suggestion_for({&finding}) : std::nullopt;
    if (!own) continue;
    const auto overlaps = [&](const Suggestion& other) {
      return other.path() == own->path() && other.begin < own->end && own->begin < other.end;
    };
    const auto rival = std::ranges::find_if(all, overlaps);
    if (rival == all.end()) {
      all.push_back(std::move(*own));
    } else if (std::ranges::count_if(all, overlaps) == 1) {
      std::vector<const Finding*> both = rival->findings;
      both.push_back(&finding);
      if (std::optional<Suggestion> joined = suggestion_for(std::move(both)))
        *rival = std::move(*joined);
    }
  }
  std::string text;
  for (const Suggestion& each : all) {
    std::vector<std::string> messages;
    messages.reserve(each.findings.size());
    for (const Finding* finding : each.findings) messages.push_back(printable(finding->message));
    text += fmt::format("{}, {}: {}\n{}\n", printable(relative_path(each.path(), checkout)),
                        each.end - each.begin == 1
                            ? fmt::format("line {}", each.end)
                            : fmt::format("lines {} to {}", each.begin + 1, each.end),
                        fmt::join(messages, "; "), fenced("suggestion", each.lines));
    if (text.size() > kMostBytes) break;
  }
  return text;
}

}  // namespace

std::string code_block(std::string_view text) {
  return fenced("text", fmt::format("{}\n", trim(text)));
}

std::string render_markdown(const Report& report) {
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
  const std::string suggestions = suggestions_for(report.findings.first(shown), report.checkout);
  if (!suggestions.empty())
    text += "\n**Suggestions**, each to paste into a comment on its lines:\n\n" +
            code_block(suggestions);
  return text;
}

}  // namespace spacklint
