#include "lint/report/folding.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "lint/report/formats.h"

namespace spacklint {
namespace {

/// Up to this many findings are always shown.
constexpr std::size_t kFewFindings = 20;
/// The most lines that the sample of findings and the counts by rule may take together.
constexpr std::size_t kFoldedLines = 75;

/// Orders the findings for sampling: the most severe first, and within one severity, one finding of
/// each rule before a second of any.
std::vector<const Finding*> by_interest(std::span<const Finding> findings) {
  std::map<std::pair<std::string_view, Severity>, int> seen;
  std::vector<std::tuple<int, int, const Finding*>> ranked;
  ranked.reserve(findings.size());
  for (const Finding& each : findings)
    ranked.emplace_back(-static_cast<int>(each.severity), seen[{each.rule, each.severity}]++,
                        &each);
  std::ranges::sort(ranked, [](const auto& a, const auto& b) {
    // A rule's fourth and later findings go last, however severe they are, since they tell less
    // than another rule's first.
    constexpr int kSamples = 3;
    return std::pair(std::get<1>(a) >= kSamples, a) < std::pair(std::get<1>(b) >= kSamples, b);
  });
  std::vector<const Finding*> order;
  order.reserve(ranked.size());
  for (const auto& each : ranked) order.push_back(std::get<2>(each));
  return order;
}

}  // namespace

std::vector<RuleTally> tally_by_rule(std::span<const Finding> findings) {
  std::map<std::string_view, RuleTally> by_rule;
  for (const Finding& finding : findings) {
    RuleTally& tally = by_rule.try_emplace(finding.rule, RuleTally{finding.rule}).first->second;
    ++tally.count;
    tally.fixable += finding.fix ? 1 : 0;
  }
  std::vector<RuleTally> tallies;
  tallies.reserve(by_rule.size());
  for (const auto& [rule, tally] : by_rule) tallies.push_back(tally);
  std::ranges::stable_sort(tallies, std::greater(), &RuleTally::count);
  return tallies;
}

std::string render_tallies(const std::vector<RuleTally>& tallies) {
  std::string text;
  for (const auto& [rule, count, fixable] : tallies)
    text += fmt::format("{:>6}  {}{}\n", count, rule,
                        fixable > 0 ? fmt::format(" ({} fixable)", fixable) : "");
  return text;
}

std::string render_folded(const Report& report) {
  if (report.findings.size() <= kFewFindings) return render_full(report);
  const std::vector<RuleTally> tallies = tally_by_rule(report.findings);
  std::vector<Finding> shown;
  std::size_t lines = tallies.size();
  for (const Finding* finding : by_interest(report.findings)) {
    lines += std::ranges::count(render_full({.findings = {finding, 1}}), '\n');
    if (lines > kFoldedLines && !shown.empty()) break;
    shown.push_back(*finding);
  }
  sort_by_place(shown);
  std::string text = render_full({.findings = shown, .colour = report.colour});
  text += fmt::format("These are {} of {} findings:\n{}", shown.size(), report.findings.size(),
                      render_tallies(tallies));
  text +=
      "--no-fold shows all, and --select RULE those of one rule.\n"
      "To hear only of new ones, use --since REF, or accept these with --write-baseline FILE.\n";
  if (std::ranges::count(tallies, "weak-checksum", &RuleTally::rule) > 0)
    text += "`spacklint checksum migrate` mends weak-checksum.\n";
  return text;
}

}  // namespace spacklint
