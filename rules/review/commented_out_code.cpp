#include "lint/base/regex.h"
#include "rules/rule.h"

namespace spacklint::rules::commented_out_code {
namespace {

void check(Subject& subject) {
  static const Regex kCode(
      R"(#+\s*(?:(?:depends_on|version|variant|conflicts|patch|extends|provides|requires)\((?:f?["'][^#]*)?$|(?:url|git|pypi|homepage) = ["']|def \w+\(self))");
  const SourceFile& file = *subject.recipe.file;
  const std::vector<Span>& comments = subject.recipe.syntax->comments();
  const auto has_own_line = [&](Span comment) {
    return trim(file.text({file.line_at(comment.begin).begin, comment.begin})).empty();
  };
  const auto follows = [&](std::size_t i) {
    return i > 0 && i < comments.size() && has_own_line(comments[i]) &&
           has_own_line(comments[i - 1]) &&
           std::ranges::count(file.text({comments[i - 1].end, comments[i].begin}), '\n') == 1;
  };
  for (std::size_t i = 0; i < comments.size(); ++i) {
    const Span line = file.line_at(comments[i].begin);
    if (follows(i) || !has_own_line(comments[i]) || line.begin == 0 ||
        !kCode.search(trim(file.text(comments[i])), 0, Regex::Anchor::Start))
      continue;
    Finding& finding =
        subject.report({&file, {comments[i].begin, line.end}}, "code is left in this comment",
                       "remove it, or say why it stays");
    if (follows(i + 1)) continue;
    Span above = file.line_at(line.begin - 1);
    const std::size_t next = file.text().find('\n', line.end) + 1;
    const bool stands_apart =
        trim(file.text(above)).empty() && above.begin > 0 &&
        (next == 0 || next == file.text().size() || trim(file.text(file.line_at(next))).empty());
    if (stands_apart) above = file.line_at(above.begin - 1);
    subject.offer_fix(finding, Applicability::Unsafe, {&file, {above.end, line.end}}, "");
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "commented-out-code",
     .topic = kReviewTopic,
     .severity = Severity::Note,
     .on_by_default = false,
     .summary = "A directive, an address or a method that is left in a comment",
     .explanation = R"x(
Git keeps what was there. If old versions still need the line, it wants a `when=` in place of the `#`.
Code directly under a comment in words is passed over, since that comment gives its reason. So is a
directive that has a second `#` comment after it. One finding
serves for a run of comments. The unsafe fix removes a comment that stands alone. Source: the reviews
of spack-packages.)x",
     .wrong = R"x(
depends_on("zlib")
# depends_on("bzip2"))x",
     .right = R"x(depends_on("zlib"))x"},
    check};

}  // namespace spacklint::rules::commented_out_code
