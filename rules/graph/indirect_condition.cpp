#include "lint/repo/dependency_closure.h"
#include "lint/solve/spack_defaults.h"
#include "rules/rule.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::rules::indirect_condition {
namespace {

/// Whether the solver evaluates the directive's condition. The condition of a patch or a resource
/// is instead tested on the finished graph, where `^` also matches indirect dependencies.
bool is_for_the_solver(const Recipe& recipe, const Directive* directive) {
  const auto is_in = [&](const auto&... lists) { return (... || contains(lists, directive)); };
  return is_in(recipe.dependencies, recipe.conflicts, recipe.requirements, recipe.provides,
               recipe.variants);
}

void check(LinkSubject& subject) {
  const Recipe& recipe = subject.recipe;
  if (!solve::is_at_least_0_21(recipe.target, subject.index) || recipe.is_external_only()) return;
  for (const auto& [mention, node, parent, package] : subject.shared<Mentions>().nodes) {
    if (parent == nullptr || node.direct || package.empty() || node.conditional_edge ||
        mention.role == Mention::Role::Dependency ||
        (!parent->name.empty() && parent->name != recipe.name) ||
        !is_for_the_solver(recipe, mention.directive))
      continue;
    const auto sees_it = [&, name = package](const Recipe* root) {
      return subject.closure().may_depend_directly(*root, name);
    };
    // A package that can be nowhere in the graph is reported by `undeclared-dependency`, and not
    // here.
    if (sees_it(&recipe) || !subject.view.is_known_package(package) ||
        !subject.closure().may_be_anywhere(recipe, package) ||
        std::ranges::any_of(subject.importers(), sees_it))
      continue;
    subject.report(*mention.text, node.name_span, mention.site,
                   fmt::format("{} is never a direct dependency of {}, so Spack's solver does not "
                               "see it here",
                               package, recipe.name),
                   fmt::format("add a depends_on(\"{}\"), or move the constraint to the package "
                               "that has one",
                               package));
  }
}

}  // namespace

extern const Rule rule = {{.name = "indirect-condition",
                           .topic = "graph",
                           .severity = Severity::Warning,
                           .on_by_default = false,
                           .summary = "A `^x` in a directive, where x is no direct dependency",
                           .explanation = R"(
Since Spack 0.21, the solver reads `^x` in `conflicts`, `requires` and the `when=` of `depends_on`,
`provides` and `variant` as "the direct dependency x". If x lies deeper, a conflict or a condition never
applies, and a requirement is never met, unless this package is the root and the user names `^x` too.)",
                           .wrong = R"(
depends_on("python", type="run")
conflicts("^zlib@:1.2"))",
                           .right = R"(
depends_on("python", type="run")
depends_on("zlib@1.3:"))"},
                          check};

}  // namespace spacklint::rules::indirect_condition
