#include "lint/audit/fault.h"

#include <algorithm>
#include <map>

namespace spacklint::audit {

bool Fault::is_cycle() const {
  return verdict == Verdict::Impossible &&
         std::ranges::count(proof, solve::Cause::Kind::Cycle, &solve::Step::kind) > 0;
}

void Fault::point_at(const PackageFacts& owner, std::size_t number) {
  recipe = &owner;
  step = number;
  place =
      proof[number].place.file == owner.file ? proof[number].place : proof[number].directive->site;
}

bool is_own_step(const PackageFacts& recipe, const solve::Step& step) {
  return step.place.file == recipe.file ||
         (step.directive != nullptr && recipe.owns(*step.directive));
}

std::vector<Fault> merge_by_place(std::vector<Fault> faults) {
  std::vector<Fault> merged;
  std::map<std::tuple<const PackageFacts*, Span, Verdict, bool>, std::size_t> places;
  for (Fault& fault : faults) {
    const auto [entry, is_new] = places.try_emplace(
        {fault.recipe, fault.place.span, fault.verdict, fault.is_cycle()}, merged.size());
    if (is_new) {
      merged.push_back(std::move(fault));
      continue;
    }
    Fault& first = merged[entry->second];
    if (first.package == fault.package) {
      first.claims.insert(first.claims.end(), fault.claims.begin(), fault.claims.end());
    } else {
      first.dependents.insert(fault.package->name);
    }
    first.dependents.merge(fault.dependents);
    first.dependents.erase(first.package->name);
  }
  return merged;
}

}  // namespace spacklint::audit
