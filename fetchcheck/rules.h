#pragma once

#include <span>

#include "lint/report/rule_info.h"

/// The rules of `spacklint urls` and `spacklint checksum`.
namespace spacklint::fetch {

extern const RuleInfo kDeadUrl;
extern const RuleInfo kMovedUrl;
extern const RuleInfo kHttpsAvailable;
extern const RuleInfo kInconclusiveUrl;
extern const RuleInfo kChecksumMismatch;
extern const RuleInfo kHtmlInsteadOfArchive;
extern const RuleInfo kGitTagMismatch;
extern const RuleInfo kUnverifiedSource;
extern const RuleInfo kUnmigratedChecksum;

std::span<const RuleInfo* const> all_rules();

}  // namespace spacklint::fetch
