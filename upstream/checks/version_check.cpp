#include "upstream/checks/version_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"

#include "lint/base/fault_report.h"
#include "lint/base/limits.h"
#include "lint/report/not_checked.h"

namespace spacklint::upstream {
namespace {

void note_unread_files(Inspection& inspection, const SourceTree& tree) {
  std::vector<std::string_view> strays;
  for (const auto& [path, target] : tree.links) {
    if (target.empty()) strays.emplace_back(path);
  }
  const auto note = [&](const auto& paths, std::string_view reason) {
    if (!paths.empty())
      inspection.pass_over(fmt::format("{} {}", some_of(paths), paths.size() == 1 ? "was" : "were"),
                           reason);
  };
  note(strays, "a link that leads out of the sources is not followed");
  note(tree.too_large,
       fmt::format("a file of more than {} MiB is not read", limits::kSourceFileBytes >> 20));
  if (tree.nameless > 0)
    inspection.pass_over(fmt::format("{} of the archive {}", count_of(tree.nameless, "file"),
                                     tree.nameless == 1 ? "was" : "were"),
                         "its name could not be decoded");
}

}  // namespace

void VersionResult::subtract(const VersionResult& earlier) {
  std::erase_if(findings, [&](const Finding& finding) {
    return !is_not_checked(finding) &&
           std::ranges::count(earlier.findings, identity_key(finding), identity_key) > 0;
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
  const Activity activity("checking the sources at", shown_root);
  Inspection inspection(view, version, tree, shown_root);
  VersionResult result{.patches = check_patches(inspection, patches)};
  if (!patches_only) {
    note_unread_files(inspection, tree);
    check_filters(inspection);
    check_build(inspection);
    result.has_project = inspection.has_project;
  }
  std::ranges::move(inspection.account, std::back_inserter(result.findings));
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
    for (Finding& finding : result.findings) {
      std::vector<std::string>& versions =
          merged.try_emplace(identity_key(finding), finding, std::vector<std::string>())
              .first->second.second;
      if (!contains(versions, version->version.text())) versions.push_back(version->version.text());
    }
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
