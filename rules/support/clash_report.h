#pragma once

#include <string>

#include "lint/logic/clashes.h"
#include "rules/subject.h"

namespace spacklint {

/// Reports `clash` with its witness, and relates its other lines.
Finding& report_clash(LinkSubject& subject, const Clash& clash, std::string message,
                      std::string help);

/// "line 63 needs miniamr@1.4.3 and line 64 needs miniamr@1.4.1".
std::string describe_needs(const LinkSubject& subject, const Clash& clash);

/// Relates the lines of a cause, except `shown`.
void relate_cause(Finding& finding, const solve::Cause& cause, const Directive* shown = nullptr);

/// The anonymous spec `witness`, under the name of its package.
std::string spec_of_witness(const std::string& package, const std::string& witness);

/// Gives a finding the anonymous `spec`, under its package's name, as the detail `witness`.
void add_witness(Finding& finding, const std::string& spec);

}  // namespace spacklint
