#include "lint/recipe/module.h"
#include "rules/rule.h"

namespace spacklint::rules::misplaced_method {
namespace {

void check(Subject& subject) {
  const auto& classes = subject.own_classes();
  // Spack finds a recipe's builder by the name of the standard one.
  const auto builder = std::find_if(classes.begin(), classes.end(), [](const OwnClass& own) {
    return own.is_builder && std::ranges::any_of(own.cls->order, [&](const python::Class* above) {
             return above->name() == own.cls->name() &&
                    is_standard_file(above->scope.tree->file()) &&
                    above->find("phases").binding != nullptr;
           });
  });
  if (builder == classes.end()) return;
  for (const OwnClass& own : classes) {
    for (const ClassMember& member : own.members) {
      if (own.is_builder ||
          !is_one_of(member.name, {"setup_build_environment", "setup_dependent_build_environment"}))
        continue;
      relate(subject.report(member.place, fmt::format("{} belongs in the builder", member.name),
                            fmt::format("move it to {}", builder->cls->name())),
             subject.recipe.syntax->place(builder->cls->node[0]), "the builder");
    }
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "misplaced-method",
     .topic = "conventions",
     .summary = "A build-environment method on a package that has its own builder",
     .explanation = R"(
Once a recipe defines a builder class, Spack looks there for `setup_build_environment` and
`setup_dependent_build_environment`, and not in the package's class.)"},
    check};

}  // namespace spacklint::rules::misplaced_method
