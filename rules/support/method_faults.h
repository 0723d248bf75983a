#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lint/logic/method_failures.h"
#include "rules/subject.h"

/// Turning what the evaluation of methods found into findings.
namespace spacklint {

/// Whether the recipe may choose its code by the release of Spack.
bool heeds_spack_version(Subject& subject);

/// Reports a fault with its exception, and the releases that fail if some do not.
Finding& report_fault(Subject& subject, const MethodFault& fault);
/// Reports each conclusive fault of that cause.
void report_faults(Subject& subject, python::Raise::Cause cause);
Finding& report_mistake(Subject& subject, const python::Mistake& mistake);
/// Reports each conclusive mistake of that cause. Without a `severity`, they have the rule's.
void report_mistakes(Subject& subject, python::Mistake::Cause cause,
                     std::optional<Severity> severity = {});

/// The faults that depend on the configuration.
struct Failures : MethodFailures {
  explicit Failures(LinkSubject& subject)
      : MethodFailures(find_method_failures(subject.view, subject.methods(), subject.closure())) {}
};

/// Reports `problem`, and with it the configuration and the directives that would prevent it.
Finding& report_failure(Subject& subject, const MethodFailure& failure, const std::string& problem,
                        std::string help);

/// The attributes that methods read and that nothing gives their objects.
struct MissingMembers {
  explicit MissingMembers(LinkSubject& subject);

  /// Of `self` or a spec, and one keystroke from a member.
  std::vector<MethodFault> misspelt;
  std::vector<MethodFault> others;
};

}  // namespace spacklint
