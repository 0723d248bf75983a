#include "lint/recipe/module.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_class {
namespace {

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  if (recipe.problem) {
    if (recipe.problem->kind == LoadProblem::Kind::NoClass)
      subject.report(recipe.problem->place, "the file defines no package class",
                     "define a class that is named after the package and derives from Package or a "
                     "build system");
    return;
  }
  const std::string wanted = class_name_of(recipe.name);
  const bool is_bound = recipe.module->globals()->find(wanted) != nullptr;
  // The first releases of Spack kept the capitals of a package's name in its class name, so case is
  // ignored for their recipes.
  const bool differs_in_case =
      recipe.dialect == Dialect::Early && to_lower(wanted) == to_lower(recipe.class_name.text());
  if (is_bound || differs_in_case || subject.repository.is_stand_in()) return;
  subject.report(recipe.class_name,
                 fmt::format("Spack looks for the class {}, which is not defined", wanted),
                 "rename the class, or the folder");
}

}  // namespace

extern const Rule rule = {{.name = "missing-class",
                           .topic = kFilesTopic,
                           .summary = "A recipe without the class that Spack looks for",
                           .explanation = R"(
The class is named after the package: `PyNumpy` for py-numpy, `_7zip` for 7zip. Without it, Spack
cannot load the recipe.)"},
                          check};

}  // namespace spacklint::rules::missing_class
