#include "server/findings.h"

#include "driver/catalogue.h"
#include "driver/check_config.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/report/not_checked.h"
#include "server/repair.h"

namespace spacklint::server {
namespace {

/// Whether the finding holds whatever the lines that were blanked out were meant to say.
bool is_beyond_doubt(const Finding& finding, std::string_view text,
                     const std::vector<Span>& blanked) {
  static const Regex kWord(R"(\w+)");
  if (!is_one_of(rules_named(finding.rule, "")[0]->topic,
                 {"names", "specs", "checksums", "python", "types"}) ||
      finding.rule.starts_with("unused-"))
    return false;
  const Span at = finding.location.bytes;
  const auto words = kWord.search_all(text.substr(at.begin, at.size()));
  return std::ranges::none_of(blanked, [&](Span lines) {
    const std::string_view lost = text.substr(lines.begin, lines.size());
    return lines.contains({at.begin, at.begin}) ||
           (contains(finding.rule, "version") && contains(lost, "version")) ||
           std::ranges::any_of(words,
                               [&](const auto& word) { return count_word(lost, word[0]) > 0; });
  });
}

std::vector<Finding> recipe_findings(Project& project, const std::string& path,
                                     const std::string& text, bool with_fixes) {
  const RecipeRef& target = project.target_at(path);
  // Other Python projects have files of that name too.
  if (target.repository->is_stand_in() && !is_like_recipe(path, text)) return {};
  const Selection& selection = project.plan.selection;
  std::vector<Finding> findings =
      check_draft(project.workspace, target, text, selection, with_fixes);
  if (std::ranges::count(findings, "syntax-error", &Finding::rule) == 0) return findings;
  RepairedText repaired(text);
  if (repaired.blanked.empty()) return findings;
  for (Finding& other :
       check_draft(project.workspace, target, std::move(repaired.text), selection, false)) {
    other.fix.reset();
    if (other.location.path == path && is_beyond_doubt(other, text, repaired.blanked))
      findings.push_back(std::move(other));
  }
  return findings;
}

/// In a file that is not at hand, columns are taken for units of UTF-16.
Json range_by_lines(const Location& location) {
  const auto position = [](Position at) {
    return Json{{"line", at.line - 1}, {"character", at.column - 1}};
  };
  return {{"start", position(location.begin)}, {"end", position(location.end)}};
}

}  // namespace

std::vector<Finding> live_findings(Project& project, const OpenTexts& texts,
                                   const std::string& path, bool with_fixes) {
  if (project.plan.selection.excludes(path)) return {};
  std::vector<Finding> findings;
  if (is_recipe(path)) {
    check_file_size(texts.at(path).size());
    findings = recipe_findings(project, path, texts.at(path), with_fixes);
  } else {
    const MemoryTree files = project.with(texts);
    CheckResult result = check_configuration(project.workspace, files, project.plan,
                                             project.origins_with(path, files));
    findings = std::move(result.findings);
    std::ranges::move(result.not_checked, std::back_inserter(findings));
  }
  std::erase_if(findings, [&](const Finding& each) { return each.location.path != path; });
  std::erase_if(findings, [&](const Finding& each) {
    return is_not_checked(each) && !project.plan.selection.runs(each.rule, path);
  });
  project.plan.selection.grade(findings);
  if (!findings.empty()) subtract_baseline(findings, project.baseline);
  for (Finding& finding : findings) {
    if (!with_fixes) finding.fix.reset();
  }
  return findings;
}

std::string text_of(const OpenTexts& texts, const std::string& path) {
  try {
    return texts.contains(path) ? texts.at(path) : read_regular_file(path, limits::kFileBytes);
  } catch (const ReadError&) {
    return "";
  }
}

Json diagnostic_of(const Finding& finding, std::string_view text) {
  Json related = Json::array();
  for (const auto& [location, message] : finding.related) {
    const Json range = location.path == finding.location.path ? range_of(text, location.bytes)
                                                              : range_by_lines(location);
    related.push_back({{"location", {{"uri", uri_of_path(location.path)}, {"range", range}}},
                       {"message", message}});
  }
  return {{"range", range_of(text, finding.location.bytes)},
          {"severity", 3 - static_cast<int>(finding.severity)},
          {"code", finding.rule},
          {"source", "spacklint"},
          {"message", finding.message + (finding.help.empty() ? "" : "; " + finding.help)},
          {"relatedInformation", std::move(related)}};
}

}  // namespace spacklint::server
