#pragma once

#include <string>

#include "lint/report/rule_info.h"

/// With these findings, every command reports what it was asked to check and did not.
namespace spacklint {

extern const RuleInfo kNotChecked;

/// A note on what spacklint cannot judge by its nature, or was told to leave out. `message` names
/// the thing and gives the reason.
Finding not_checked(std::string package, Location location, std::string message,
                    std::string help = "");

/// An error on what spacklint should have judged and could not. It gives exit status 2.
Finding failed_to_check(std::string package, Location location, std::string message,
                        std::string help = "");

inline bool is_not_checked(const Finding& finding) { return finding.rule == kNotChecked.name; }

}  // namespace spacklint
