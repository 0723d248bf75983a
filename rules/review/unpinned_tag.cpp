#include "rules/rule.h"
#include "rules/support/own_directives.h"

namespace spacklint::rules::unpinned_tag {
namespace {

void check(Subject& subject) {
  for_each_own_source(subject.recipe, [&](const SourceDirective& directive) {
    const Text* tag = directive.text("tag");
    if (tag == nullptr || directive.argument("commit") != nullptr || !directive.certain) return;
    subject.report(*tag, directive.site,
                   fmt::format("the tag '{}' is not pinned to a commit", tag->value),
                   "add commit=");
  });
}

}  // namespace

extern const Rule rule = {
    {.name = "unpinned-tag",
     .topic = kReviewTopic,
     .severity = Severity::Note,
     .on_by_default = false,
     .summary = "A git tag without its commit",
     .explanation = R"(
A tag can be moved, and Spack has no checksum for a checkout, so only `commit=` makes the source
certain and cacheable. Source: Spack's review guide, "Checksums, commits, tags, and branches".)",
     .wrong = R"(version("1.1", tag="v1.1", git="https://demo.test/demo.git"))",
     .right = R"(
version(
    "1.1",
    tag="v1.1",
    commit="0a1b2c3d4e5f60718293a4b5c6d7e8f901234567",
    git="https://demo.test/demo.git",
))"},
    check};

}  // namespace spacklint::rules::unpinned_tag
