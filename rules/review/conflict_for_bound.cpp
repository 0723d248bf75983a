#include "lint/facts/condition.h"
#include "rules/rule.h"

namespace spacklint::rules::conflict_for_bound {
namespace {

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  for (const ConflictDirective* conflict : recipe.conflicts) {
    const Spec* spec = conflict->spec.spec();
    if (!recipe.owns(*conflict) || spec == nullptr || conflict->message != nullptr ||
        asks_beside_versions(conflict->when))
      continue;
    // Spack reads another package's name at the head of a conflict as it reads `^name`.
    const bool is_headed = !spec->name.empty() && spec->name != recipe.name;
    if (spec->dependencies.size() != (is_headed ? 0 : 1)) continue;
    const Spec& other = is_headed ? *spec : spec->dependencies[0];
    const std::string_view text = trim(conflict->spec.text->value);
    const std::string_view range =
        conflict->spec.text->value.substr(other.version_span.begin, other.version_span.size());
    const bool is_a_bound =
        range.starts_with(':') || range.ends_with(':') || std::ranges::all_of(range, is_digit);
    if (text != fmt::format("{}{}@{}", is_headed ? "" : "^", other.name, range) || !is_a_bound ||
        contains(range, ",") ||
        std::ranges::none_of(recipe.dependencies_on(other.name),
                             [&](const DependencyDirective* line) {
                               return recipe.owns(*line) && line->when.always();
                             }))
      continue;
    subject.report(*conflict->spec.text, conflict->site,
                   fmt::format("this conflict only bounds the versions of {}", other.name),
                   "give the versions that do work to a depends_on");
  }
}

}  // namespace

extern const Rule rule = {{.name = "conflict-for-bound",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "A `conflicts` that only bounds the versions of a dependency",
                           .explanation = R"x(
A package that always has the dependency says which versions it takes with `depends_on`, where the
reader finds all its bounds together. A conflict with a message, or on a single release, is passed
over. Source: Spack's packaging guide, "Specifying backward and forward compatibility".)x",
                           .wrong = R"x(
depends_on("zlib")
conflicts("^zlib@1.3:", when="@:1"))x",
                           .right = R"x(
depends_on("zlib")
depends_on("zlib@:1.2", when="@:1"))x"},
                          check};

}  // namespace spacklint::rules::conflict_for_bound
