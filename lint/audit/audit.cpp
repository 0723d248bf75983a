#include "lint/audit/audit.h"

#include <algorithm>
#include <map>

#include "lint/audit/blame.h"
#include "lint/audit/digests.h"
#include "lint/audit/edit.h"
#include "lint/base/parallel.h"
#include "lint/base/strings.h"

namespace spacklint::audit {
namespace {

using solve::Catalog;
using Edits = std::map<std::string_view, PackageEdit>;

/// The differences between two catalogs, within the recipes that a solve for the packages `names`
/// could read.
struct Change {
  /// `touched` names further packages to compare, besides those whose digests differ.
  Change(const Catalog& before, const Catalog& after, const std::vector<std::string>& names,
         std::vector<std::string> touched, unsigned jobs) {
    const GraphDigests was(before.index, names, jobs);
    const GraphDigests is(after.index, names, jobs);
    std::ranges::copy_if(names, std::back_inserter(concerned), [&](const std::string& name) {
      return was.below(name) != is.below(name);
    });
    for (const GraphDigests* reached : {&was, &is}) {
      for (const std::string_view name : reached->names()) {
        if (digest_of_package(before.index, name) != digest_of_package(after.index, name))
          touched.emplace_back(name);
      }
    }
    sort_unique(touched);
    load(before, touched, jobs);
    load(after, touched, jobs);
    for (const std::string& name : touched) {
      PackageEdit edit(before.package(name), after.package(name));
      if (!edit.changes_nothing()) edits.emplace(edit.after.name, std::move(edit));
    }
  }

  /// The packages among `names` for which a solve could read something that has changed.
  std::vector<std::string> concerned;
  Edits edits;
};

Audit audit_of(const Census& census, std::vector<Fault> faults) {
  const auto undecided =
      std::ranges::count(census.failures(), Verdict::Undecided, &Failure::verdict);
  return {merge_by_place(std::move(faults)), census.claim_count(),
          static_cast<std::size_t>(undecided)};
}

/// Returns the edited packages that may now rule out something for their dependents, and the
/// virtuals that those packages provided.
std::vector<const Package*> find_harmful(const Catalog& catalog, const Edits& edits,
                                         unsigned jobs) {
  std::vector<const Package*> edited;
  for (const auto& [name, edit] : edits) edited.push_back(&edit.after);
  const auto defects =
      solve::find_defects(catalog, solve::PossibleGraph(catalog, edited, jobs), jobs);
  std::vector<const Package*> harmful;
  for (const auto& [name, edit] : edits) {
    if (edit.only_adds() && solve::defect_that_breaks(defects, edit.after) == nullptr) continue;
    harmful.push_back(&edit.after);
    for (const std::string_view provided : edit.before.provides)
      harmful.push_back(&catalog.package(provided));
  }
  return harmful;
}

/// Returns the packages among `names` that the edits may have made worse: those that were edited,
/// and those that may depend on a harmful edit.
std::vector<std::string> find_exposed(const Catalog& catalog, std::vector<std::string> names,
                                      const Edits& edits, unsigned jobs) {
  std::set<std::string_view> above;
  if (std::vector<const Package*> waiting = find_harmful(catalog, edits, jobs); !waiting.empty()) {
    const solve::PossibleGraph possible(catalog, load(catalog, names, jobs), jobs);
    while (!waiting.empty()) {
      const Package& package = *waiting.back();
      waiting.pop_back();
      if (above.insert(package.name).second)
        std::ranges::copy(possible.dependents(package), std::back_inserter(waiting));
    }
  }
  std::erase_if(names,
                [&](const auto& name) { return !above.contains(name) && !edits.contains(name); });
  return names;
}

/// Whether the earlier recipe may have offered the claim without it being checked, because that
/// part of the recipe was not understood. The lack of an earlier failure then proves nothing, and a
/// change that makes the recipe readable must not be blamed for the faults that it reveals.
bool may_have_hidden(const Package& earlier, const Claim& claim) {
  if (earlier.recipe == nullptr) return false;
  const PackageFacts& recipe = *earlier.recipe;
  if (recipe.problem) return true;
  if (claim.release != nullptr) return !recipe.knows(kVersions);
  if (claim.variant == nullptr) return false;
  return !recipe.knows(kVariants) ||
         std::ranges::any_of(recipe.variants, [&](const VariantDirective* variant) {
           return !variant->certain && variant->name->value == claim.variant->name->value;
         });
}

/// The verdicts from before the change, for the packages that fail after it.
class FormerVerdicts {
 public:
  FormerVerdicts(const Catalog& before, const Edits& edits, const std::vector<Failure>& failures,
                 unsigned jobs)
      : before_(before), edits_(edits) {
    std::vector<std::string> names;
    for (const Failure& failure : failures) {
      if (!is_stock_value(*failure.package->recipe, failure.claim))
        names.push_back(former_name(*failure.package));
    }
    sort_unique(names);
    const Census census(before, names, jobs);
    for (const Failure& failure : census.failures())
      verdicts_[failure.package->name + failure.claim.suffix()] = failure.verdict;
  }

  /// The verdict on the failure's claim before the change. A new version gets the verdict of the
  /// next lower old version, so that adding a version is not blamed for an old fault.
  Verdict of(const Failure& failure) const {
    const std::string name = former_name(*failure.package);
    if (may_have_hidden(before_.package(name), failure.claim)) return Verdict::Undecided;
    Claim claim = failure.claim;
    const std::vector<solve::Release>& releases = before_.package(name).releases;
    if (claim.release != nullptr) {
      const auto next =
          std::ranges::upper_bound(releases, claim.release->key, {}, &solve::Release::key);
      if (next != releases.begin()) claim.release = &*std::prev(next);
    }
    return std::max(of_spec(name), of_spec(name + claim.suffix()));
  }

 private:
  /// The package's name before the change. A new package counts as renamed if a deleted package had
  /// the same versions and constraints.
  std::string former_name(const Package& package) const {
    if (before_.package(package.name).recipe != nullptr) return package.name;
    for (const auto& [name, edit] : edits_) {
      if (edit.after.recipe == nullptr && PackageEdit(edit.before, package).changes_nothing())
        return std::string(name);
    }
    return package.name;
  }

  Verdict of_spec(const std::string& spec) const {
    const auto found = verdicts_.find(spec);
    return found != verdicts_.end() ? found->second : Verdict::Possible;
  }

  const Catalog& before_;
  const Edits& edits_;
  std::map<std::string, Verdict> verdicts_;
};

/// Moves a fault's location to the change that caused it. It prefers a new line in the proof, then
/// the new line that declares the failing version or value, and then a line of the proof in a
/// recipe whose edit did more than add.
void point_at_change(Fault& fault, const Edits& edits) {
  fault.is_by_change = true;
  for (const bool needs_new_line : {true, false}) {
    for (std::size_t i = fault.proof.size(); i-- > 0;) {
      const solve::Step& step = fault.proof[i];
      const auto found = edits.find(step.package);
      if (found == edits.end() || found->second.after.recipe == nullptr) continue;
      const PackageEdit& edit = found->second;
      const bool fits = needs_new_line ? step.directive != nullptr && edit.is_new(*step.directive)
                                       : !edit.only_adds();
      if (fits && is_own_step(*edit.after.recipe, step))
        return fault.point_at(*edit.after.recipe, i);
    }
    const auto own = edits.find(fault.package->name);
    const Claim& claim = fault.claims[0];
    if (own != edits.end() && !claim.is_whole() &&
        own->second.is_new(claim.release != nullptr
                               ? static_cast<const Directive&>(*claim.release->directive)
                               : *claim.variant)) {
      fault.place = claim.place_in(*fault.recipe);
      fault.step.reset();
      return;
    }
  }
}

}  // namespace

Audit audit_packages(const Catalog& catalog, const std::vector<std::string>& names, unsigned jobs) {
  const Census census(catalog, names, jobs);
  return audit_of(census, find_faults(catalog, census.failures(), jobs));
}

bool may_be_worse(const Catalog& before, const Catalog& after,
                  const std::vector<std::string>& names) {
  return std::ranges::any_of(Change(before, after, names, {}, 1).edits,
                             [](const auto& each) { return !each.second.only_adds(); });
}

Audit audit_change(const Catalog& before, const Catalog& after,
                   const std::vector<std::string>& names, std::vector<std::string> touched,
                   unsigned jobs) {
  const auto [concerned, edits] = Change(before, after, names, std::move(touched), jobs);
  const Census census(after, find_exposed(after, concerned, edits, jobs), jobs);
  const FormerVerdicts former(before, edits, census.failures(), jobs);
  std::vector<Failure> worse = census.failures();
  std::erase_if(worse, [&](const Failure& failure) {
    return former.of(failure) >= failure.verdict || former.of(failure) == Verdict::Undecided;
  });
  std::vector<Fault> faults = find_faults(after, worse, jobs);
  for (Fault& fault : faults) point_at_change(fault, edits);
  return audit_of(census, std::move(faults));
}

}  // namespace spacklint::audit
