#include "lint/solve/spack_defaults.h"
#include "rules/rule.h"

namespace spacklint::rules::self_referential_dependency {
namespace {

void check(LinkSubject& subject) {
  // Before `[virtuals=...]` came, this was how to constrain the provider that was chosen.
  if (!solve::is_at_least_0_21(subject.recipe.target, subject.index) ||
      subject.recipe.dialect == Dialect::Early)
    return;
  for (const DependencyDirective* dependency : subject.recipe.dependencies) {
    if (!subject.recipe.owns(*dependency) || dependency->has_patches) continue;
    for (const SpecText& part : dependency->when.parts) {
      if (part.spec() == nullptr) continue;
      for (const Spec& node : part.spec()->dependencies) {
        // Before Spack 1.0, `%x` named a compiler, which was no part of the graph.
        if (node.name != dependency->name() || (node.direct && !subject.is_current()) ||
            !node.virtuals.empty() || !subject.index.has_recipe(node.name) ||
            subject.index.is_virtual(node.name)) {
          continue;
        }
        subject.report(
            *part.text, node.name_span, dependency->site,
            fmt::format("the dependency on {0} is conditional on {0} itself", node.name),
            fmt::format("write '^[virtuals=...] {}', or use requires() or conflicts()", node.name));
      }
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "self-referential-dependency",
                           .topic = "specs",
                           .summary = "A dependency whose condition is that same dependency",
                           .explanation = R"(
The condition holds if the package is anywhere in the graph, and the dependency then keeps itself
there. Say which virtual it provides, or state the constraint with `requires` or `conflicts`. Recipes
for a Spack before 0.21, which had no way to say so, are not checked.)",
                           .wrong = R"(
depends_on("mpi")
depends_on("mpich@4:", when="^mpich"))",
                           .right = R"(
depends_on("mpi")
depends_on("mpich@4:", when="^[virtuals=mpi] mpich"))"},
                          check};

}  // namespace spacklint::rules::self_referential_dependency
