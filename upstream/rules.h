#pragma once

#include <span>

#include "lint/report/rule_info.h"

/// The rules of `spacklint source`.
namespace spacklint::upstream {

extern const RuleInfo kMissingLanguage;
extern const RuleInfo kMissingDependency;
extern const RuleInfo kDependencyRange;
extern const RuleInfo kPatchDoesNotApply;
extern const RuleInfo kIdleFilter;
extern const RuleInfo kUnknownBuildOption;
extern const RuleInfo kMissingConfigure;
extern const RuleInfo kLicenseMismatch;
extern const RuleInfo kUnreadSource;

std::span<const RuleInfo* const> all_rules();

}  // namespace spacklint::upstream
