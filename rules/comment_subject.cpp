#include "rules/comment_subject.h"

namespace spacklint {

void apply_comments(Suppressions& comments, CommentSubject subject,
                    const std::function<bool(const Rule&)>& is_on, std::vector<Finding>& findings) {
  if (comments.entries().empty()) return;
  comments.filter(findings);
  for (const Rule* rule : check_rules()) {
    if (rule->takes<CommentSubject>() && is_on(*rule)) rule->run_as<CommentSubject>(subject);
  }
  std::vector<Finding> on_comments = subject.reporter.take_findings();
  comments.filter(on_comments);
  std::ranges::move(on_comments, std::back_inserter(findings));
}

}  // namespace spacklint
