#include "driver/site_severities.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "driver/loose_recipes.h"
#include "driver/site_evidence.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "rules/support/hooks.h"

namespace spacklint {
namespace {

void soften(Finding& finding, std::string name, std::string reason) {
  finding.severity = Severity::Note;
  finding.details.emplace_back(std::move(name), std::move(reason));
}

/// Whether the recipe has been set aside, and the user has not asked for it or for its folder.
bool is_unasked_for(const CheckPlan& plan, const RecipeRef& target, const FileTree& files) {
  const std::string folder = parent_path(parent_path(target.path));
  return target.repository->is_stand_in() && is_set_aside(files, folder) &&
         std::ranges::none_of(plan.paths, [&](const std::string& given) {
           return is_within(absolute_path(given), folder);
         });
}

/// The path of the finding's file with the value of one of its details. Returns "" if it has none
/// of that name.
std::string with_detail(const Finding& finding, std::string_view name) {
  for (const auto& [key, value] : finding.details) {
    if (key == name) return fmt::format("{} {}", finding.location.path, value);
  }
  return "";
}

/// Tells which findings are about a form that works, and that the site uses as a rule.
class Habits {
 public:
  bool include(const Finding& finding, const Site& site) {
    const bool is_of_provider = finding.rule == "provider-for-virtual";
    // Of the findings on types, only those on a type that was left out have a cause.
    if (!is_of_provider && (finding.rule != "wrong-dependency-type" || finding.cause.empty()))
      return false;
    const auto [known, is_new] =
        answers_.try_emplace({&site.repository, is_of_provider ? finding.cause : ""});
    if (is_new)
      known->second =
          is_of_provider ? is_usual_dependency(site, finding.cause) : usually_omits_types(site);
    return known->second;
  }

 private:
  std::map<std::pair<const Repository*, std::string>, bool> answers_;
};

/// The quotes are made alike, since the builtin recipes were reformatted after many were copied.
std::string key_with_line(const Finding& finding) {
  return fmt::format("{}\n{}", identity_key(finding),
                     replace_all(trim(finding.location.source_line), "'", "\""));
}

/// Softens each warning that the builtin recipe also gets, on a line with the same text. A site
/// keeps a copy close to its original, so the place to mend the line is upstream.
void soften_copies(Workspace& workspace, const CheckPlan& plan,
                   const std::map<std::string, std::vector<Finding*>>& by_original) {
  std::vector<RecipeRef> originals;
  originals.reserve(by_original.size());
  for (const auto& [path, copies] : by_original) originals.push_back(workspace.target_for(path));
  // The site's settings may exclude the builtin repository's folder, so only their rules are kept.
  const Selection& chosen = plan.selection;
  const Selection same_rules{.known = chosen.known, .enabled = chosen.enabled, .root = chosen.root};
  std::set<std::string> upstream;
  for (const Finding& each : check_targets(workspace, originals, same_rules).findings)
    upstream.insert(key_with_line(each));
  for (const auto& [path, copies] : by_original) {
    for (Finding* copy : copies) {
      if (upstream.contains(key_with_line(*copy)))
        soften(*copy, "copied from", "the builtin recipe, which has the same fault");
    }
  }
}

}  // namespace

const RecipeRef* target_of(const Finding& finding, const std::vector<RecipeRef>& targets) {
  return target_at(targets, join_path(parent_path(finding.location.path), "package.py"));
}

void soften_for_sites(Workspace& workspace, const CheckPlan& plan,
                      const std::vector<RecipeRef>& targets, std::vector<Finding>& findings,
                      bool are_new) {
  std::map<std::string, std::vector<Finding*>> by_original;
  Habits habits;
  std::map<const RecipeRef*, std::string> placeholders;
  std::set<std::string> idle_methods;
  for (const Finding& finding : findings) idle_methods.insert(with_detail(finding, kIdleMethod));
  idle_methods.erase("");
  for (Finding& finding : findings) {
    if (finding.severity == Severity::Note || finding.gap != Gap::None ||
        plan.selection.severities.contains(finding.rule))
      continue;
    const RecipeRef* target = target_of(finding, targets);
    if (target != nullptr && (target->repository->is_builtin() || target->repository->is_lone()))
      continue;
    if (finding.is_left_over && !are_new) {
      soften(finding, "left over", "only the change that brings it fails");
      continue;
    }
    if (target == nullptr) continue;
    const Site site{*target->repository, *target->index};
    const auto [placeholder, is_new] = placeholders.try_emplace(target);
    if (is_new) placeholder->second = placeholder_in(workspace, site, target->path);
    if (!placeholder->second.empty()) {
      soften(finding, "template",
             fmt::format("a script must replace {} before Spack can load this recipe, so check "
                         "what that script writes",
                         placeholder->second));
      if (finding.cause.empty()) finding.cause = placeholder->second;
    } else if (is_unasked_for(plan, *target, workspace.files())) {
      soften(finding, "set aside",
             "Spack does not load this recipe, as it is outside the repository's packages");
    } else if (idle_methods.contains(with_detail(finding, "method"))) {
      soften(finding, "not reached", "another finding says that this method never runs");
    } else if (habits.include(finding, site)) {
      soften(finding, "the site's habit", "others of its recipes are written so too");
    } else if (finding.severity == Severity::Warning) {
      if (const PackageFacts* original = target->index->builtin_facts(target->name))
        by_original[original->file->path()].push_back(&finding);
    }
  }
  if (!by_original.empty()) soften_copies(workspace, plan, by_original);
}

}  // namespace spacklint
