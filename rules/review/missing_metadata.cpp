#include "lint/methods/standard_classes.h"
#include "lint/recipe/module.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_metadata {
namespace {

/// Whether a class of a recipe, and not one of Spack's, gives one of these attributes.
bool assigns(const Recipe& recipe, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(recipe.evaluated->any().order, [&](const python::Class* cls) {
    return !is_standard(*cls) && std::ranges::any_of(names, [&](std::string_view name) {
      return cls->scope.find(name) != nullptr;
    });
  });
}

bool names_maintainers(const Recipe& recipe) {
  return std::ranges::any_of(recipe.evaluated->any().order, [&](const python::Class* cls) {
    return !is_standard(*cls) && python::Symbols(*cls->scope.tree).occurrences("maintainers") > 0;
  });
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  if (recipe.evaluated->any().has_unknown_base || recipe.unknown != 0 || recipe.is_virtual) return;
  const auto report = [&](std::string_view what, std::string help) {
    subject.allow_same_place();
    subject.report(recipe.class_name, fmt::format("the recipe names no {}", what), std::move(help))
        .identity = what;
  };
  // Intel's oneAPI base class supplies the homepage and the licence for all its packages.
  const bool is_of_a_suite = recipe.exports.classes.has("IntelOneApiPackage");
  if (!is_of_a_suite && !assigns(recipe, {"homepage", "pypi", "cran", "bioc", "racket_name"}))
    report("homepage", R"(add homepage = "...")");
  if (!names_maintainers(recipe))
    report("maintainers", R"(add maintainers("..."), with names on GitHub)");
  if (subject.is_current() && !is_of_a_suite && !recipe.exports.classes.has("BundlePackage") &&
      !assigns(recipe, {"license", "license_required"}) &&
      std::ranges::count(recipe.others, "license", &OtherDirective::name) == 0)
    report("licence", R"(add license("..."), with an SPDX identifier)");
}

}  // namespace

extern const Rule rule = {{.name = "missing-metadata",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .needs_every_line = true,
                           .summary = "A recipe without a licence, a homepage or maintainers",
                           .explanation = R"x(
Reviewers ask for all three in a new recipe. A run on a change reports only a recipe that the
change adds, or from which it removes one of the three. A homepage that follows from `pypi`, `cran`
or `bioc` counts. A bundle needs no licence. Source: Spack's review guide, "`maintainers`
directive" and "`license` directive".)x"},
                          check};

}  // namespace spacklint::rules::missing_metadata
