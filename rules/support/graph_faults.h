#pragma once

#include <string>
#include <vector>

#include "lint/census/fault.h"
#include "rules/subject.h"

namespace spacklint {

/// The faults of the whole graph that are reported in one recipe. The driver fills them in, in a
/// pass of its own.
struct GraphFaults {
  explicit GraphFaults(const Subject& /*subject*/) {}

  std::vector<const census::Fault*> all;
};

/// `app@1.2 and 3 other versions`.
std::string describe_claims(const census::Fault& fault);

/// Reports that the fault's claims `outcome`, such as "cannot be concretized", with the proof and
/// the dependents. Without a `reason`, the step of the proof that is pointed at gives it.
Finding& report_graph_fault(Subject& subject, const census::Fault& fault, std::string_view outcome,
                            std::string reason = "");

}  // namespace spacklint
