#pragma once

#include <string_view>
#include <vector>

#include "lint/report/rule_info.h"

namespace spacklint {

/// What users are told of every rule, and of `not-checked`, which has no code of its own.
const std::vector<const RuleInfo*>& all_rules();

/// The rules that a name stands for: a rule's own, a topic's, `default` or `all`. Throws Error
/// with a suggestion for any other; `where` says who gave the name.
std::vector<const RuleInfo*> rules_named(std::string_view name, std::string_view where);

}  // namespace spacklint
