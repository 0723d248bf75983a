#include "lint/recipe/signatures.h"
#include "rules/rule.h"

namespace spacklint::rules::unknown_keyword {
namespace {

void check(Subject& subject) {
  for (const Misuse* misuse : subject.recipe.misuses) {
    if (misuse->kind != Misuse::Kind::UnknownKeyword || misuse->place.file != subject.recipe.file)
      continue;
    const auto suggestion = suggest(misuse->detail, signature_of(misuse->directive).parameters);
    // Directives once took any keyword, and recipes kept data of their own there.
    if (!subject.is_current() && !suggestion) continue;
    subject.report(misuse->place,
                   fmt::format("{}() takes no keyword '{}'", misuse->directive, misuse->detail),
                   did_you_mean(suggestion));
  }
}

}  // namespace

extern const Rule rule = {{.name = "unknown-keyword",
                           .topic = "names",
                           .summary = "A keyword that a directive does not take",
                           .explanation = R"(
Spack either fails to load the recipe or ignores the argument. In recipes from before Spack 1.0, only
near misses are reported.)",
                           .wrong = R"(depends_on("zlib", wehn="@2:"))",
                           .right = R"(depends_on("zlib", when="@2:"))"},
                          check};

}  // namespace spacklint::rules::unknown_keyword
