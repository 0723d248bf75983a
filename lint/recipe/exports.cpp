#include "lint/recipe/exports.h"

#include <algorithm>

#include "lint/python/containers.h"
#include "lint/python/nodes.h"
#include "lint/recipe/module.h"

namespace spacklint {

namespace {

/// Whether the body has a `raise` at its top level, and no `return` before it.
bool always_raises(const python::Node& body) {
  bool may_return = false;
  for (const python::Node& statement : body.children()) {
    if (statement.kind == python::Kind::Raise) return !may_return;
    statement.walk([&](const python::Node& node) {
      may_return = may_return || node.kind == python::Kind::Return;
      return node.kind != python::Kind::Function;
    });
  }
  return false;
}

bool refuses_to_install(const python::Class& cls) {
  return std::ranges::any_of(std::array{"install", "fetcher"}, [&](std::string_view name) {
    const python::Binding* member = cls.find(name).binding;
    if (member == nullptr) return false;
    const auto* property = member->value.as<python::Descriptor>();
    const auto* function =
        (property != nullptr ? property->function : member->value).as<python::Function>();
    return function != nullptr && always_raises(function->node.back());
  });
}

void add_tags(const Recipe& recipe, Exports& exports) {
  const python::Binding* binding = recipe.evaluated->any().find("tags").binding;
  const auto* tags = binding != nullptr ? binding->value.as<python::Sequence>() : nullptr;
  exports.knows_tags =
      binding == nullptr ? recipe.missing_imports.empty() : tags != nullptr && !tags->open;
  if (tags == nullptr) return;
  for (const python::Value& value : tags->values) {
    if (value.text() != nullptr) {
      exports.tags.add(value.text()->value);
    } else {
      exports.knows_tags = false;
    }
  }
}

/// Adds the names of the globals that the file may set for dependents. If the file uses `setattr`,
/// any name or string in it may be such a name.
void add_dependent_globals(const python::SyntaxTree& tree, std::vector<std::string_view>& names) {
  const python::AttributeWrites& writes = tree.attribute_writes();
  names.insert(names.end(), writes.assigned().begin(), writes.assigned().end());
  if (!writes.names_setattr()) return;
  for (const python::Node& node : tree.nodes_of(python::Kind::Name))
    names.push_back(tree.text(node));
  for (const python::Node& node : tree.nodes_of(python::Kind::String)) {
    if (std::ranges::all_of(content_of(tree, node), is_word_char))
      names.push_back(content_of(tree, node));
  }
}

void add_module_members(const python::SyntaxTree& tree, std::vector<std::string_view>& names) {
  const auto is_module = [&](const python::Node& node) {
    return tree.text(node).ends_with("module");
  };
  for (const python::Node& node : tree.nodes_of(python::Kind::Attribute)) {
    if (is_module(node[0])) names.push_back(tree.text(node[1]));
  }
  for (const python::Node& call : tree.nodes_of(python::Kind::Call)) {
    if (call.size() > 2 && call[2].kind == python::Kind::String && is_module(call[1]))
      names.push_back(content_of(tree, call[2]));
  }
}

NameList list_of(std::vector<std::string_view> names) {
  sort_unique(names);
  NameList list;
  for (const std::string_view name : names) list.add(name);
  return list;
}

}  // namespace

Externality externality_of(const python::Class& cls) {
  if (refuses_to_install(cls)) return Externality::Only;
  return cls.find("skip_version_audit").binding != nullptr ? Externality::AnyVersion
                                                           : Externality::None;
}

Exports exports_of(const Recipe& recipe) {
  Exports exports{.assigns_any_attribute = false};
  add_tags(recipe, exports);
  std::vector<std::string_view> globals;
  std::vector<std::string_view> members;
  std::vector<const python::SyntaxTree*> trees;
  for (const python::Class* above : recipe.evaluated->any().order) {
    const python::SyntaxTree& tree = *above->scope.tree;
    exports.classes.add(above->name());
    if (above->scope.find("setup_dependent_package") != nullptr)
      add_dependent_globals(tree, globals);
    if (contains(trees, &tree)) continue;
    trees.push_back(&tree);
    for (const std::string_view name : tree.attribute_writes().assigned())
      exports.attributes.add(name);
    exports.assigns_any_attribute |= tree.attribute_writes().names_setattr();
    if (!is_standard_file(tree.file())) add_module_members(tree, members);
  }
  exports.dependent_globals = list_of(std::move(globals));
  exports.module_members = list_of(std::move(members));
  return exports;
}

}  // namespace spacklint
