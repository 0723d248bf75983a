#pragma once

#include <string>
#include <vector>

#include "lint/audit/fault.h"
#include "rules/reporter.h"

namespace spacklint {

/// The faults of the whole graph that are reported in one recipe.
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

/// `app@1.2 and 3 other versions`.
std::string describe_claims(const audit::Fault& fault);

/// Reports that the fault's claims `outcome`, such as "cannot be concretized", with the proof and
/// the dependents. Without a `reason`, the step of the proof that is pointed at gives it.
Finding& report_graph_fault(GraphSubject& subject, const audit::Fault& fault,
                            std::string_view outcome, std::string reason = "");

}  // namespace spacklint
