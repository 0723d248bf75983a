#include <map>
#include "lint/edit/editor.h"
#include "lint/facts/condition.h"
#include "rules/rule.h"

namespace spacklint::rules::redundant_constraint {
namespace {

/// Maps the span of each call to the first directive that it makes, and to a stronger directive
/// that implies it. A call in a loop makes several directives, and the second pointer is null
/// unless all of them are implied.
using Calls = std::map<Span, std::pair<const Directive*, const Directive*>>;

template <typename Line>
void compare(const Recipe& recipe, std::span<const Line* const> lines, Calls& calls) {
  for (const Line* line : lines) {
    if (!recipe.owns(*line) || line->call != line->site) continue;
    const auto [entry, is_new] = calls.try_emplace(line->site.span, line, nullptr);
    if (!is_new && entry->second.second == nullptr) continue;
    const auto stronger = std::ranges::find_if(lines, [&](const Line* other) {
      // Of two equivalent lines, only the later one is reported.
      return other->site != line->site && implies(*other, *line) &&
             (!recipe.owns(*other) || other->site.span < line->site.span ||
              !implies(*line, *other));
    });
    entry->second.second = stronger != lines.end() ? *stronger : nullptr;
  }
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  Calls calls;
  for (const Outline::Edge& edge : recipe.edges) compare(recipe, edge.lines, calls);
  compare<ConflictDirective>(recipe, recipe.conflicts, calls);
  for (const auto& [call, lines] : calls) {
    const auto [line, stronger] = lines;
    if (stronger == nullptr) continue;
    Finding& finding =
        subject.report(line->site,
                       fmt::format("{} already says this",
                                   recipe.owns(*stronger) ? "another line" : "a base class"),
                       "remove it, unless something else was meant");
    if (recipe.owns(*stronger)) relate(finding, stronger->site, "this implies it");
    subject.offer_edits(finding, Applicability::Unsafe,
                        [&](RecipeEditor& editor) { editor.remove(*line); });
  }
}

}  // namespace

extern const Rule rule = {{.name = "redundant-constraint",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "A `depends_on` or a `conflicts` that another one implies",
                           .explanation = R"x(
Wherever this line applies, another line of the recipe or of a base class asks for as much or more.
The fix removes the line, and is unsafe since another package or condition may have been meant.
Source: Spack's packaging guide, "Specifying backward and forward compatibility", and the reviews of
spack-packages.)x",
                           .wrong = R"x(
depends_on("zlib@1.3:")
depends_on("zlib@1.2:"))x",
                           .right = R"x(
depends_on("zlib@1.3:", when="@2:")
depends_on("zlib@1.2:"))x"},
                          check};

}  // namespace spacklint::rules::redundant_constraint
