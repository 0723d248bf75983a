#pragma once

#include <string>

#include "lint/logic/clashes.h"
#include "rules/subject.h"

namespace spacklint {

/// Reports a clash between constraints, with an example configuration in which it occurs (the
/// witness). The other lines that take part become related places.
Finding& report_clash(LinkSubject& subject, const Clash& clash, std::string message,
                      std::string help);

/// Describes the dependencies that clash, as in "line 63 needs miniamr@1.4.3 and line 64 needs
/// miniamr@1.4.1".
std::string describe_needs(const LinkSubject& subject, const Clash& clash);

/// Adds the directives of `cause`, except `shown`, to the finding as related places.
void relate_cause(Finding& finding, const solve::Cause& cause, const Directive* shown = nullptr);

/// Puts the package's name before the anonymous spec `witness`, as in `zlib@1.2` or `zlib +shared`.
std::string spec_of_witness(const std::string& package, const std::string& witness);

/// Adds the detail `witness` to a finding, which is an example configuration that has the fault.
/// `spec` is anonymous, and the name of the finding's package is put before it.
void add_witness(Finding& finding, const std::string& spec);

}  // namespace spacklint
