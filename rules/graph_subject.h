#pragma once

#include <string>
#include <vector>

#include "lint/audit/fault.h"
#include "rules/reporter.h"

namespace spacklint {

/// The subject of the rules of the topic `graph`. It holds the faults that solving whole dependency
/// graphs has found, and that are to be reported in one recipe.
class GraphSubject : public Reporter {
 public:
  GraphSubject(const PackageFacts& owner, const Index& packages,
               std::vector<const audit::Fault*> found)
      : recipe(owner), index(packages), faults(std::move(found)) {}

  const PackageFacts& recipe;
  const Index& index;
  const std::vector<const audit::Fault*> faults;

 private:
  Place shown_place(Place place) const override { return place_in(recipe, place); }
  std::string owner_of(Place /*place*/) const override { return recipe.name; }
};

/// Names the specs that the fault affects, as in "app@1.2 and 3 more versions".
std::string describe_claims(const audit::Fault& fault);

/// Reports the fault with its proof and its dependents. The message names the affected specs, and
/// then gives `outcome`, such as "cannot be concretized", and `reason`. If `reason` is empty, the
/// text of the proof's step `fault.step` is used.
Finding& report_graph_fault(GraphSubject& subject, const audit::Fault& fault,
                            std::string_view outcome, std::string reason = "");

}  // namespace spacklint
