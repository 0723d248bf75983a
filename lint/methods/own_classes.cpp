#include "lint/methods/own_classes.h"

#include <algorithm>

#include "lint/base/strings.h"

namespace spacklint {

using python::Kind;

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

std::string_view decorator_name(const SourceFile& file, const python::Node& decorator) {
  const python::Node& named = decorator[0].kind == Kind::Call ? decorator[0][0] : decorator[0];
  return file.text((named.kind == Kind::Attribute ? named[1] : named).span);
}

const python::Node* ClassMember::decorator(std::initializer_list<std::string_view> names) const {
  const auto found = std::ranges::find_if(decorators, [&](const python::Node& each) {
    return is_one_of(decorator_name(*place.file, each), names);
  });
  return found != decorators.end() ? &*found : nullptr;
}

std::vector<ClassMember> members_in(const python::SyntaxTree& tree, const python::Node& block) {
  std::vector<ClassMember> members;
  for (const python::Node& statement : block.children()) {
    const bool is_decorated = statement.kind == Kind::Decorated;
    const python::Node& node = is_decorated ? statement.back() : statement;
    const bool is_method = node.kind == Kind::Function;
    if (is_method || (node.kind == Kind::Assign && node.size() > 1 && node[0].kind == Kind::Name)) {
      members.push_back({tree.text(node[0]), tree.place(node[0]), is_method ? &node : &node[1],
                         is_decorated,
                         statement.children().first(is_decorated ? statement.size() - 1 : 0)});
    }
  }
  return members;
}

std::vector<OwnClass> find_own_classes(const Recipe& recipe) {
  std::vector<OwnClass> all;
  for (python::Class* cls : classes_defined_in(recipe)) {
    const bool is_of_package = contains(recipe.evaluated->any().order, cls);
    if (is_of_package || is_builder(*cls))
      all.push_back({cls, !is_of_package, members_in(*recipe.syntax, cls->node.back())});
  }
  return all;
}

}  // namespace spacklint
