#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lint/logic/method_failures.h"
#include "rules/subject.h"

/// Functions that turn the faults found by evaluating a recipe's methods into findings.
namespace spacklint {

/// Whether the recipe mentions `spack_version` or `spack_version_info`, and so may run different
/// code in different releases of Spack.
bool heeds_spack_version(Subject& subject);

/// Reports a fault with its exception, and the releases that fail if some do not.
Finding& report_fault(Subject& subject, const MethodFault& fault);
/// Reports each fault in the recipe's methods that has this cause and is certain enough to report.
void report_faults(Subject& subject, python::Raise::Cause cause);
Finding& report_mistake(Subject& subject, const python::Mistake& mistake);
/// Reports each mistake in the recipe's methods that has this cause and is certain enough to
/// report. Without a `severity`, the findings have the rule's severity.
void report_mistakes(Subject& subject, python::Mistake::Cause cause,
                     std::optional<Severity> severity = {});

/// The faults in the recipe's methods that occur only in some configurations of the package.
struct Failures : MethodFailures {
  explicit Failures(LinkSubject& subject)
      : MethodFailures(find_method_failures(subject.view, subject.methods(), subject.closure())) {}
};

/// Reports `problem` with an example configuration in which it occurs. The directives that declare
/// the missing thing for other configurations become related places.
Finding& report_failure(Subject& subject, const MethodFailure& failure, const std::string& problem,
                        std::string help);

/// The attributes that the recipe's methods read, but that the objects do not have.
struct MissingMembers {
  explicit MissingMembers(LinkSubject& subject);

  /// The missing attributes of `self` or of a spec whose names are near misses of existing members.
  std::vector<MethodFault> misspelt;
  std::vector<MethodFault> others;
};

}  // namespace spacklint
