#include "driver/copied_findings.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

std::string key_with_line(const Finding& finding) {
  return fmt::format("{}\n{}", identity_key(finding), trim(finding.location.source_line));
}

}  // namespace

void soften_copied_warnings(Checker& checker, const std::vector<RecipeRef>& targets,
                            std::vector<Finding>& findings) {
  std::map<std::string, std::vector<Finding*>> by_original;
  for (Finding& finding : findings) {
    if (finding.severity != Severity::Warning ||
        checker.plan().selection.severities.contains(finding.rule))
      continue;
    const RecipeRef* target = target_at(targets, finding.location.path);
    if (target == nullptr || target->repository->is_builtin() || target->repository->is_lone())
      continue;
    const PackageFacts* original = target->index->builtin_facts(target->name);
    if (original != nullptr) by_original[original->file->path()].push_back(&finding);
  }
  if (by_original.empty()) return;
  std::vector<RecipeRef> originals;
  originals.reserve(by_original.size());
  for (const auto& [path, copies] : by_original)
    originals.push_back(checker.workspace().target_for(path));
  // The site's settings may exclude the builtin repository's folder, so only their rules are kept.
  const Selection& chosen = checker.plan().selection;
  const Selection same_rules{.known = chosen.known, .enabled = chosen.enabled, .root = chosen.root};
  std::set<std::string> upstream;
  for (const Finding& each : check_targets(checker.workspace(), originals, same_rules).findings)
    upstream.insert(key_with_line(each));
  for (const auto& [path, copies] : by_original) {
    for (Finding* copy : copies) {
      if (!upstream.contains(key_with_line(*copy))) continue;
      copy->severity = Severity::Note;
      copy->details.emplace_back("copied from", "the builtin recipe, which has the same fault");
    }
  }
}

}  // namespace spacklint
