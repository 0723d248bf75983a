#include "lint/solve/spack_defaults.h"
#include "rules/rule.h"

namespace spacklint::rules::self_referential_dependency {
namespace {

/// The severity for a dependency that is conditional on itself. Spack can solve such a line, and
/// only `spack audit` refuses it. So it is an error only in the builtin repository, which has to
/// pass the audit.
Severity severity_for(const LinkSubject& subject, std::string_view name) {
  if (subject.repository.is_builtin()) return Severity::Error;
  const auto brings_it = [&](const DependencyDirective* line) {
    return std::ranges::none_of(line->when.parts, [&](const SpecText& part) {
      return part.spec() != nullptr &&
             std::ranges::count(part.spec()->dependencies, name, &Spec::name) > 0;
    });
  };
  return std::ranges::any_of(subject.recipe.dependencies_on(name), brings_it) ? Severity::Note
                                                                              : Severity::Warning;
}

void check(LinkSubject& subject) {
  // Before Spack 0.21 brought `[virtuals=...]`, such a condition was the way to constrain the
  // chosen provider.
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
        subject
            .report(*part.text, node.name_span, dependency->site,
                    fmt::format("the dependency on {0} is conditional on {0} itself", node.name),
                    fmt::format("write '^[virtuals=...] {}', or use requires() or conflicts()",
                                node.name))
            .severity = severity_for(subject, node.name);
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
for a Spack before 0.21, which had no way to say so, are not checked. Spack solves such a line and only
its audit refuses it, so outside the builtin repository it is a warning, or a note if another line
brings the dependency.)",
                           .wrong = R"(
depends_on("mpi")
depends_on("mpich@4:", when="^mpich"))",
                           .right = R"(
depends_on("mpi")
depends_on("mpich@4:", when="^[virtuals=mpi] mpich"))"},
                          check};

}  // namespace spacklint::rules::self_referential_dependency
