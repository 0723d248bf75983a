#include "rules/rule.h"

namespace spacklint::rules::leftover_mark {
namespace {

void check(Subject& subject) {
  const SourceFile& file = *subject.recipe.file;
  for (const Span comment : subject.recipe.syntax->comments()) {
    const std::string_view mark = trim(file.text(comment).substr(1));
    const Span line = file.line_at(comment.begin);
    const std::string_view before = file.text({line.begin, comment.begin});
    const bool is_fixme = mark == "FIXME" && (contains(before, "version(") || trim(before) == ")");
    if (!is_fixme && (mark != "generated" || !contains(before, "depends_on("))) continue;
    Finding& finding = subject.report(
        {&file, comment}, fmt::format("the mark '# {}' is left on this line", mark),
        is_fixme ? "remove it" : "confirm that the build needs the language, and remove the mark");
    subject.offer_fix(finding, is_fixme ? Applicability::Safe : Applicability::Unsafe,
                      {&file, Span::of(line.begin + before.find_last_not_of(" \t") + 1, line.end)},
                      "");
  }
}

}  // namespace

extern const Rule rule = {{.name = "leftover-mark",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "A tool's `# FIXME` or `# generated` after a directive",
                           .explanation = R"x(
`spack checksum` puts `# FIXME` after each version that it adds. `# generated` marks a language that a
script guessed and that nobody has confirmed, so it does not belong on a line that a person adds or
edits. The fix removes the mark. Sources: the notes on updates in spack-packages, "Adding new
versions", and Spack's review guide, "Updating language and compiler dependencies".)x",
                           .wrong = R"x(depends_on("c", type="build")  # generated)x",
                           .right = R"x(depends_on("c", type="build"))x"},
                          check};

}  // namespace spacklint::rules::leftover_mark
