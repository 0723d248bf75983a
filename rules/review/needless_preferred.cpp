#include "lint/edit/editor.h"
#include "rules/rule.h"

namespace spacklint::rules::needless_preferred {
namespace {

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  if (!recipe.knows(kVersions) || recipe.has_git_version) return;
  for (const VersionDirective* marked : recipe.versions) {
    if (!recipe.owns(*marked) || !marked->is_set("preferred") ||
        !marked->call.span.contains(marked->name->origin.span) ||
        marked->version.is_branch_like() || marked->is_set("deprecated"))
      continue;
    const auto is_newer = [&](const VersionDirective* other) {
      return other->version > marked->version && (other->hosts & marked->hosts) != 0 &&
             (other->is_set("preferred") ||
              (!other->version.is_branch_like() && !other->is_set("deprecated")));
    };
    const auto is_preferred = [&](const VersionDirective* other) {
      return other != marked && other->is_set("preferred");
    };
    const bool is_outranked = std::ranges::any_of(
        recipe.versions,
        [&](const VersionDirective* other) { return is_newer(other) && is_preferred(other); });
    const bool is_newest = std::ranges::none_of(recipe.versions, is_newer) &&
                           std::ranges::none_of(recipe.versions, is_preferred) &&
                           !marked->version.is_prerelease();
    if ((!is_outranked && !is_newest) || !subject.importers().empty()) continue;
    Finding& finding = subject.report(
        marked->argument("preferred")->value,
        fmt::format("{} is preferred, {}", marked->name->value,
                    is_newest ? "and would be the default anyway" : "but so is a newer version"),
        "remove preferred=True");
    subject.offer_edits(
        finding, is_newest ? Applicability::Safe : Applicability::Unsafe,
        [&](RecipeEditor& editor) { editor.set_keyword(*marked, "preferred", ""); });
  }
}

}  // namespace

extern const Rule rule = {{.name = "needless-preferred",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "`preferred=True` that changes nothing",
                           .explanation = R"x(
Spack takes the newest release anyway, and never a branch such as `develop` by itself. Of several
preferred versions it takes the newest. A needless mark is easily left behind when the next version is
added, which then is not the default. The fix removes it. Source: Spack's packaging guide, "Version
selection", and the reviews of spack-packages.)x",
                           .wrong = R"x(
git = "https://demo.test/demo.git"
version("3.0", commit="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d", preferred=True))x",
                           .right = R"x(
git = "https://demo.test/demo.git"
version("3.0", commit="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d"))x"},
                          check};

}  // namespace spacklint::rules::needless_preferred
