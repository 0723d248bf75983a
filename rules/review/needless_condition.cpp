#include "lint/edit/editor.h"
#include "rules/rule.h"
#include "rules/support/names.h"

namespace spacklint::rules::needless_condition {
namespace {

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  if (may_have_any_version(recipe) || recipe.expects_other_versions()) return;
  for (const MentionedNode& at : subject.shared<Mentions>().nodes) {
    const Mention& mention = at.mention;
    if (mention.role != Mention::Role::Condition || !spells_own_versions(subject, at) ||
        !(contains(recipe.dependencies, mention.directive) ||
          contains(recipe.conflicts, mention.directive) ||
          contains(recipe.patches, mention.directive)))
      continue;
    const std::string_view bound = mention.part(at.node.version_span);
    const auto meets_it = [&](const VersionDirective* declared) {
      return at.node.versions.contains(declared->version);
    };
    if (!bound.ends_with(':') || !is_digit(bound[0]) || contains(bound, ",") ||
        !std::ranges::all_of(recipe.versions, meets_it) ||
        std::ranges::none_of(recipe.versions, is_numbered, &VersionDirective::version) ||
        !subject.importers().empty())
      continue;
    const auto seems_to_take_it = [&](const VariantConstraint& variant) {
      return variant.span.end + 1 == at.node.version_span.begin &&
             recipe.may_depend_on(variant.name);
    };
    if (const auto meant = std::ranges::find_if(at.node.variants, seems_to_take_it);
        meant != at.node.variants.end()) {
      subject.report(
          *mention.text, at.node.version_span, mention.site,
          fmt::format("@{} is about {}, and every declared version is in it", bound, recipe.name),
          fmt::format("write ^{}@{} if that package's version is meant", meant->name, bound));
      continue;
    }
    Finding& finding = subject.report(*mention.text, at.node.version_span, mention.site,
                                      fmt::format("every declared version is in @{}", bound),
                                      "leave the bound out");
    subject.offer_edits(finding, Applicability::Unsafe, [&](RecipeEditor& editor) {
      if (mention.directive->call.span.contains(mention.text->origin.span))
        editor.drop_versions(*mention.directive);
    });
  }
}

}  // namespace

extern const Rule rule = {{.name = "needless-condition",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "A lower bound in `when=` that every declared version meets",
                           .explanation = R"x(
The directive holds for every declared version, and the bound only hides that fact. This covers
`depends_on`, `conflicts` and `patch`. An upper bound is passed over, since it is there for
releases to come. The fix takes the bound out, and is unsafe since an older version may be added
later. Source: Spack's review guide, "Updating dependencies".)x",
                           .wrong = R"x(depends_on("zlib", when="@1.0:"))x",
                           .right = R"x(depends_on("zlib"))x"},
                          check};

}  // namespace spacklint::rules::needless_condition
