#pragma once

#include <string_view>
#include <vector>

#include "lint/report/rule_info.h"

namespace spacklint {

/// The descriptions of all rules, and of `not-checked`, which is listed as a rule but has no check
/// function.
const std::vector<const RuleInfo*>& all_rules();

/// The rules that `name` stands for. It may name a rule or a topic, or be `default` or `all`. For
/// any other name, throws an Error with a suggestion. `where` is the option or setting that gave
/// the name.
std::vector<const RuleInfo*> rules_named(std::string_view name, std::string_view where);

}  // namespace spacklint
