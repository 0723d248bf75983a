#pragma once

#include <functional>

#include "lint/report/suppressions.h"
#include "rules/rule.h"
#include "rules/selection.h"

namespace spacklint {

/// The suppression comments of a recipe or a configuration, once it is known which of them
/// suppressed something.
class CommentSubject {
 public:
  /// The subject of the recipe or configuration that has these comments. Findings go there.
  Reporter& reporter;
  const Suppressions& comments;
  /// The names of all rules.
  const Selection::Names& known;
  /// Whether a rule ran on a file, and saw all that it needs to judge that file.
  std::function<bool(const Rule&, const SourceFile&)> has_judged;

  void begin_rule(const RuleInfo& rule) { reporter.begin_rule(rule); }
};

/// Drops from `findings` those that the comments suppress. Then runs each rule about comments for
/// which `is_on` holds, and adds its findings.
void apply_comments(Suppressions& comments, CommentSubject subject,
                    const std::function<bool(const Rule&)>& is_on, std::vector<Finding>& findings);

}  // namespace spacklint
