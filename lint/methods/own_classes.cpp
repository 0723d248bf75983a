#include "lint/methods/own_classes.h"

#include <algorithm>

#include "lint/base/strings.h"

namespace spacklint {

bool is_builder(const python::Class& cls) {
  return std::ranges::any_of(cls.order,
                             [](const auto* above) { return above->name().ends_with("Builder"); });
}

std::vector<python::Class*> classes_defined_in(const Recipe& recipe) {
  std::vector<python::Class*> classes;
  for (const python::Binding& binding : recipe.module->globals()->bindings) {
    auto* cls = binding.value.as<python::Class>();
    if (cls != nullptr && cls->scope.tree == recipe.syntax && cls->name() == binding.name)
      classes.push_back(cls);
  }
  return classes;
}

std::vector<OwnClass> find_own_classes(const Recipe& recipe) {
  using python::Kind;
  const python::SyntaxTree& tree = *recipe.syntax;
  std::vector<OwnClass> all;
  for (python::Class* cls : classes_defined_in(recipe)) {
    const bool is_of_package = contains(recipe.evaluated->any().order, cls);
    if (!is_of_package && !is_builder(*cls)) continue;
    OwnClass& own = all.emplace_back(OwnClass{cls, !is_of_package});
    for (const python::Node& statement : cls->node.back().children()) {
      const python::Node& node = statement.kind == Kind::Decorated ? statement.back() : statement;
      const bool is_method = node.kind == Kind::Function;
      if (is_method ||
          (node.kind == Kind::Assign && node.size() > 1 && node[0].kind == Kind::Name)) {
        own.members.push_back({tree.text(node[0]), tree.place(node[0]),
                               is_method ? &node : &node[1], &node != &statement});
      }
    }
  }
  return all;
}

}  // namespace spacklint
