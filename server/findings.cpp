#include "server/findings.h"

#include "driver/check_config.h"
#include "driver/site_severities.h"
#include "lint/report/not_checked.h"

namespace spacklint::server {
namespace {

/// The protocol's range for a location in a file whose text is not available. Its columns are
/// assumed to count UTF-16 units.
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
  std::vector<RecipeRef> targets;
  if (is_recipe(path)) {
    const std::string& text = texts.at(path);
    check_file_size(text.size());
    const RecipeRef& target = targets.emplace_back(project.target_at(path));
    // Ignore a package.py that is in no repository and does not look like a recipe, since other
    // Python projects have files of that name too.
    if (target.repository->is_stand_in() && !is_like_recipe(path, text)) return {};
    findings = check_draft(project.workspace, target, text, project.plan.selection, with_fixes,
                           python::OnError::Recover);
  } else {
    const MemoryTree files = project.with(texts);
    CheckResult result = check_configuration(project.workspace, files, project.plan,
                                             project.origins_with(path, files));
    findings = std::move(result.findings);
    std::ranges::move(result.not_checked, std::back_inserter(findings));
  }
  std::erase_if(findings, [&](const Finding& each) {
    return each.location.path != path ||
           (is_not_checked(each) && !project.plan.selection.runs(each.rule, path));
  });
  project.plan.selection.grade(findings);
  if (!findings.empty()) subtract_baseline(findings, project.baseline);
  soften_for_sites(project.workspace, project.plan, targets, findings);
  const auto recheck = [&](Checker& other, const std::vector<std::string>& /*paths*/) {
    Workspace& workspace = other.workspace();
    if (is_recipe(path))
      return check_draft(workspace, workspace.target_for(path), texts.at(path),
                         other.plan().selection, false, python::OnError::Recover);
    const MemoryTree files = project.with(texts);
    return check_configuration(workspace, files, other.plan(), project.origins_with(path, files))
        .findings;
  };
  SiteCauses::Folded folded = project.causes.fold(findings, targets, recheck);
  for (Finding& cause : folded.causes) {
    // Move the cause to the place of its first consequence, since the editor shows only findings in
    // the open file.
    cause.location = folded.consequences.front().location;
    findings.push_back(std::move(cause));
  }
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

Json diagnostic_of(const Client& client, const Finding& finding, std::string_view text) {
  Json diagnostic = {
      {"range", range_of(text, finding.location.bytes)},
      {"severity", 3 - static_cast<int>(finding.severity)},
      {"code", finding.rule},
      {"source", "spacklint"},
      {"message", finding.message + (finding.help.empty() ? "" : "; " + finding.help)}};
  if (client.capability("/publishDiagnostics/relatedInformation") != true) return diagnostic;
  for (const auto& [location, message] : finding.related) {
    const Json range = location.path == finding.location.path ? range_of(text, location.bytes)
                                                              : range_by_lines(location);
    diagnostic["relatedInformation"].push_back(
        {{"location", {{"uri", client.uri_of(location.path)}, {"range", range}}},
         {"message", message}});
  }
  return diagnostic;
}

}  // namespace spacklint::server
