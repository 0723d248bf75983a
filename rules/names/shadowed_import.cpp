#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::shadowed_import {
namespace {

using python::Kind;
using python::Node;

/// Reports a method that uses a class of an imported module, as in `cmake.CMakeBuilder`, if a
/// dependency of that name replaces the global with its program during the build.
void check_methods(LinkSubject& subject, const Node& imported) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const std::string_view name = tree.text(imported);
  if (!subject.recipe.may_depend_on(name)) return;
  for (const Node& node : tree.nodes_of(Kind::Attribute)) {
    if (tree.text(node[0]) != name || !is_upper(tree.text(node[1])[0])) continue;
    const Node* method = function_around(tree, node.span);
    if (method == nullptr || !method->back().span.contains(node.span) ||
        tree.text((*method)[0]).starts_with("__"))
      continue;
    const Outline* dependency = subject.view.outline_of(name);
    if (dependency == nullptr || !dependency->exports.module_members.has(name)) return;
    relate(
        subject.report(
            tree.place(node),
            fmt::format(
                "in a build, {0} is the program that the dependency {0} sets, and not the module",
                name),
            fmt::format("import {} by its own name", tree.text(node[1]))),
        tree.place(imported), "imported here");
    return;
  }
}

void check(LinkSubject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const Node& line : tree.root().children()) {
    if (line.kind != Kind::ImportFrom || !tree.text(line[0]).ends_with("build_systems")) continue;
    for (const Node& item : line.children().subspan(1)) check_methods(subject, item);
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "shadowed-import",
     .topic = "names",

     .summary = "An imported module whose name Spack binds to something else during the build",
     .explanation = R"x(
A dependency such as python or cmake sets a global of its name in the recipe before the build. A method
then finds the program there, and not the module of `build_systems` that the recipe imported under that
name.)x"},
    check};

}  // namespace spacklint::rules::shadowed_import
