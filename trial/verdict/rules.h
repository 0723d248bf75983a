#pragma once

#include <vector>

#include "lint/report/rule_info.h"
#include "trial/verdict/verdict.h"

namespace spacklint::trial {

/// Every kind of finding that a trial can give.
std::vector<const RuleInfo*> trial_rules();

/// The one for a trial that did not pass.
const RuleInfo& rule_for(const TrialVerdict& verdict);

}  // namespace spacklint::trial
