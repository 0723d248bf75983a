#include "driver/source_findings.h"

#include <mutex>

#include "lint/report/suppressions.h"
#include "rules/source_subject.h"

namespace spacklint {
namespace {

struct VersionResult {
  const VersionDirective* version;
  std::vector<Finding> findings;
  std::vector<upstream::PatchVerdict> verdicts;
};

std::vector<Finding> findings_in(const upstream::Inspection& inspection, const Rules& rules,
                                 bool with_notes) {
  std::vector<Finding> findings = apply_rules(rules, SourceSubject(inspection));
  if (!with_notes) return findings;
  findings.insert(findings.end(), inspection.notes.begin(), inspection.notes.end());
  if (inspection.has_project == Truth::Yes && !inspection.index.is_complete())
    findings.push_back(builtin_note(inspection.recipe.name, inspection.recipe.file->path()));
  return findings;
}

VersionResult judge_version(const upstream::Inspected& inspected, const Rules& rules) {
  const upstream::Inspection& present = inspected.present;
  VersionResult result{&present.version, findings_in(present, rules, true), present.verdicts};
  if (inspected.former == nullptr) return result;
  const upstream::Inspection& former = *inspected.former;
  // Old `not-checked` notes are subtracted only if the change does not touch this version directly.
  std::vector<Finding> earlier = findings_in(former, rules, inspected.is_aside);
  std::ranges::move(apply_rules(rules, PatchSubject(former.recipe, former.verdicts)),
                    std::back_inserter(earlier));
  Suppressions(former.recipe.syntax).filter(earlier);
  std::set<std::string> known;
  for (const Finding& finding : earlier) known.insert(identity_key(finding));
  const auto is_old = [&](const Finding& finding) { return known.contains(identity_key(finding)); };
  std::erase_if(result.findings, is_old);
  std::erase_if(result.verdicts, [&](const upstream::PatchVerdict& verdict) {
    return std::ranges::any_of(apply_rules(rules, PatchSubject(present.recipe, {verdict})), is_old);
  });
  return result;
}

void merge_versions(const Recipe& recipe, std::vector<VersionResult>& results,
                    const Errand& errand) {
  std::ranges::sort(results, std::greater(),
                    [](const auto& each) { return each.version->version; });
  std::vector<upstream::PatchVerdict> verdicts;
  std::map<std::string, std::pair<Finding, std::vector<std::string>>> merged;
  for (auto& [version, findings, own] : results) {
    std::ranges::move(own, std::back_inserter(verdicts));
    for (const Finding& finding : findings) {
      auto& versions =
          merged.try_emplace(identity_key(finding), finding, std::vector<std::string>())
              .first->second.second;
      if (!contains(versions, version->version.text())) versions.push_back(version->version.text());
    }
  }
  std::ranges::move(apply_rules(errand.rules, PatchSubject(recipe, std::move(verdicts))),
                    std::back_inserter(errand.findings));
  for (auto& [key, entry] : merged) {
    auto& [finding, versions] = entry;
    if (versions.size() > 1)
      finding.details.emplace_back("versions", fmt::format("{}", fmt::join(versions, ", ")));
    errand.findings.push_back(std::move(finding));
  }
}

}  // namespace

std::vector<Finding> judge_sources(const upstream::Inspection& inspection, const Rules& rules) {
  std::vector<Finding> findings = findings_in(inspection, rules, true);
  std::ranges::move(apply_rules(rules, PatchSubject(inspection.recipe, inspection.verdicts)),
                    std::back_inserter(findings));
  Suppressions(inspection.recipe.syntax).filter(findings);
  return findings;
}

fetch::Evidence inspect_sources(const Errand& errand, const upstream::SourceOptions& options) {
  std::mutex mutex;
  std::map<const Recipe*, std::vector<VersionResult>> results;
  fetch::Evidence evidence = read_sources(
      errand.recipes, options, errand.network, [&](const upstream::Inspected& inspected) {
        VersionResult result = judge_version(inspected, errand.rules);
        const std::lock_guard lock(mutex);
        results[&inspected.present.recipe].push_back(std::move(result));
      });
  for (auto& [recipe, versions] : results) merge_versions(*recipe, versions, errand);
  return evidence;
}

}  // namespace spacklint
