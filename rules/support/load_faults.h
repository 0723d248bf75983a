#pragma once

#include <vector>

#include "lint/recipe/load_fault.h"
#include "rules/subject.h"

namespace spacklint {

/// What goes wrong when Spack imports the recipe. Rules get it through `Subject::shared`.
struct LoadFaults {
  explicit LoadFaults(Subject& subject);

  /// The faults that occur in the targeted releases of Spack.
  std::vector<LoadFault> all;
};

/// Reports the fault with the releases that fail, its effect and its fix.
Finding& report_fault(Subject& subject, const LoadFault& fault);

/// Reports each fault of that kind.
void report_faults(Subject& subject, LoadFault::Kind kind);

}  // namespace spacklint
