#include "upstream/checks/version_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"
#include "upstream/rules.h"

namespace spacklint::upstream {
namespace {

void note_stray_links(Inspection& inspection, const SourceTree& tree) {
  std::vector<std::string_view> strays;
  for (const auto& [path, target] : tree.links) {
    if (target.empty()) strays.emplace_back(path);
  }
  if (strays.empty()) return;
  inspection
      .report(kUnreadSource, inspection.version.name->locate(), "links",
              fmt::format("{} out of the sources of version {}, and {} not followed: {}",
                          strays.size() == 1 ? "a link leads" : "links lead",
                          inspection.version.version.text(), strays.size() == 1 ? "was" : "were",
                          some_of(strays)))
      ->severity = Severity::Note;
}

}  // namespace

void VersionResult::subtract(const VersionResult& earlier) {
  std::erase_if(findings, [&](const Finding& finding) {
    return std::ranges::count(earlier.findings, identity_key(finding), identity_key) > 0;
  });
  const auto fails = [](const PatchVerdict& each) {
    return each.outcome.kind > PatchOutcome::Kind::Unknown;
  };
  std::erase_if(patches, [&](const PatchVerdict& verdict) {
    return fails(verdict) && std::ranges::any_of(earlier.patches, [&](const PatchVerdict& old) {
             return fails(old) && old.patch->location->value == verdict.patch->location->value;
           });
  });
}

Paths paths_to_read(const Recipe& recipe, const std::vector<Patch>& patches) {
  Paths paths = filtered_paths(find_build_steps(recipe).steps.value_or(BuildSteps()));
  for (const Patch& patch : patches) {
    if (patch.diff) paths.merge(paths_of(*patch.diff, patch.options));
  }
  return paths;
}

VersionResult check_version(const RecipeView& view, const VersionDirective& version,
                            const std::vector<Patch>& patches, const SourceTree& tree,
                            const std::string& shown_root, bool patches_only) {
  Inspection inspection(view, version, tree, shown_root);
  VersionResult result{.patches = check_patches(inspection, patches)};
  if (!patches_only) {
    note_stray_links(inspection, tree);
    check_filters(inspection);
    check_build(inspection);
  }
  std::ranges::move(inspection.findings, std::back_inserter(result.findings));
  return result;
}

std::vector<Finding> findings_of(
    const Recipe& recipe, std::vector<std::pair<const VersionDirective*, VersionResult>> results) {
  std::ranges::sort(results, std::greater(), [](const auto& each) { return each.first->version; });
  std::vector<PatchVerdict> verdicts;
  std::map<std::string, std::pair<Finding, std::vector<std::string>>> merged;
  for (auto& [version, result] : results) {
    std::ranges::move(result.patches, std::back_inserter(verdicts));
    for (Finding& finding : result.findings)
      merged.try_emplace(identity_key(finding), finding, std::vector<std::string>())
          .first->second.second.push_back(version->version.text());
  }
  std::vector<Finding> findings = report_patches(recipe, std::move(verdicts));
  for (auto& [key, entry] : merged) {
    auto& [finding, versions] = entry;
    if (versions.size() > 1)
      finding.details.emplace_back("versions", fmt::format("{}", fmt::join(versions, ", ")));
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace spacklint::upstream
