#include "rules/support/hooks.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "lint/base/strings.h"
#include "lint/methods/standard_classes.h"
#include "lint/python/nodes.h"

namespace spacklint {
namespace {

/// Whether a call of `getattr` or `hasattr` may ask `self` for `name`.
bool may_look_up(const python::SyntaxTree& tree, const python::Node& call, std::string_view name) {
  if (!is_one_of(callee_name(tree, call), {"getattr", "hasattr"}) || call.size() < 3) return false;
  if (call[2].kind == python::Kind::String) return content_of(tree, call[2]) == name;
  return is_one_of(tree.text(call[1]), {"self", "self.pkg", "pkg", "cls"});
}

/// Whether a statement of a class's body reads `name`, or lists it as a callback for tests.
bool is_named_in_body(const python::SyntaxTree& tree, const python::Node& statement,
                      std::string_view name) {
  using python::Kind;
  const bool is_assignment = statement.kind == Kind::Assign || statement.kind == Kind::AugAssign;
  const bool lists_callbacks = is_assignment && tree.text(statement[0]).ends_with("_callbacks");
  bool is_named = false;
  statement.walk([&](const python::Node& node) {
    if (node.kind == Kind::Function || (is_assignment && &node == &statement[0])) return false;
    is_named = is_named || (node.kind == Kind::Name && tree.text(node) == name) ||
               (lists_callbacks && node.kind == Kind::String && content_of(tree, node) == name);
    return true;
  });
  return is_named;
}

}  // namespace

Hooks::Hooks(Subject& subject) : subject_(subject), classes_(classes_defined_in(subject.recipe)) {
  for (const python::Class* cls : classes_) {
    for (const ClassMember& member : members_in(*subject.recipe.syntax, cls->node.back()))
      definitions_.push_back({member, cls});
    for (const python::Class* base : cls->bases) {
      const api::Releases having = is_standard(*base) ? api::releases_with(base->name()) : 0;
      // Before 1.0, `BaseBuilder` was the name of another class.
      if (having != 0) loadable_ &= base->name() == "BaseBuilder" ? api::since("0.19") : having;
    }
  }
}

const Dispatch& Hooks::dispatch(api::Releases release) {
  return dispatches_.try_emplace(release, subject_.recipe, release).first->second;
}

Finding* Hooks::report(Place place, const Judge& judge) {
  const api::Target& target = subject_.recipe.target;
  api::Releases working = 0;
  std::optional<Fault> newest;
  for (const api::Releases group : {target.releases, target.tolerated}) {
    for (api::Releases left = group & loadable_; left != 0; left -= std::bit_floor(left)) {
      auto fault = judge(dispatch(std::bit_floor(left)));
      if (!fault && !target.is_stated) return nullptr;
      if (!fault) working |= std::bit_floor(left);
      if (!newest) newest = std::move(fault);
    }
  }
  const api::Releases failing = target.failing(working) & loadable_;
  if (failing == 0 || !newest) return nullptr;
  Finding& finding = subject_.report(place, newest->message, newest->help);
  finding.identity = newest->message;
  if (working != 0) finding.message += fmt::format(" ({})", api::describe(failing));
  return &finding;
}

bool Hooks::is_used_in(const python::SyntaxTree& tree, const Definition& member) const {
  using python::Kind;
  const auto& of_package = subject_.recipe.evaluated->any().order;
  // Within a builder class `self` is not the package, and within the package class it is not the
  // builder. So `self.name` in the one is no use of the other's member.
  const auto is_other_object = [&](const python::Node& self) {
    return &tree == subject_.recipe.syntax && std::ranges::any_of(classes_, [&](const auto* cls) {
      return cls->node.span.contains(self.span) &&
             contains(of_package, cls) != contains(of_package, member.cls) &&
             is_builder(contains(of_package, cls) ? *member.cls : *cls);
    });
  };
  const auto is_own_super_call = [&](const python::Node& object) {
    return &tree == subject_.recipe.syntax && member.node->span.contains(object.span) &&
           callee_name(tree, object) == "super";
  };
  const std::string field = fmt::format(".{}}}", member.name);
  return std::ranges::any_of(tree.nodes(), [&](const python::Node& node) {
    switch (node.kind) {
      case Kind::Attribute:
        return tree.text(node[1]) == member.name && !is_own_super_call(node[0]) &&
               !(tree.text(node[0]) == "self" && is_other_object(node[0]));
      case Kind::Call:
        return may_look_up(tree, node, member.name);
      case Kind::String:
        return contains(tree.text(node), field);
      case Kind::Class:
        return std::ranges::any_of(node.back().children(), [&](const python::Node& statement) {
          return is_named_in_body(tree, statement, member.name);
        });
      default:
        return false;
    }
  });
}

bool Hooks::is_used(const Definition& member) const {
  std::vector<const python::SyntaxTree*> trees;
  for (const python::Class* cls : classes_) {
    for (const python::Class* above : cls->order) {
      if (!is_standard(*above) && !contains(trees, above->scope.tree))
        trees.push_back(above->scope.tree);
    }
  }
  return std::ranges::any_of(trees, [&](const auto* tree) { return is_used_in(*tree, member); }) ||
         std::ranges::any_of(subject_.importers(), [&](const Recipe* other) {
           return is_used_in(*other->syntax, member);
         });
}

bool Hooks::stands_alone(const Definition& method) const {
  const std::string_view body = subject_.recipe.syntax->text(method.node->back());
  return !is_used(method) && std::ranges::none_of(definitions_, [&](const Definition& other) {
    return other.is_method() && other.node != method.node &&
           (other.name == method.name || count_word(body, other.name) > 0);
  });
}

bool Hooks::is_built_otherwise_below() const {
  const Recipe& recipe = subject_.recipe;
  return std::ranges::any_of(subject_.importers(), [&](const Recipe* other) {
    return build_systems_of(*other) != build_systems_of(recipe) ||
           other->evaluated->any().scope.find("phases") != nullptr;
  });
}

const python::Node* callback_decorator(const ClassMember& member) {
  return member.decorator({"run_before", "run_after"});
}

const python::Node* decorator_argument(const python::SyntaxTree& tree,
                                       const python::Node& decorator, std::size_t position,
                                       std::string_view keyword) {
  const python::Node& call = decorator[0];
  if (call.kind != python::Kind::Call) return nullptr;
  for (std::size_t i = 1; i < call.size(); ++i) {
    const bool is_keyword = call[i].kind == python::Kind::Keyword;
    if (is_keyword ? tree.text(call[i][0]) == keyword : i == position + 1)
      return is_keyword ? &call[i][1] : &call[i];
  }
  return nullptr;
}

const Spec* literal_spec(const Recipe& recipe, const python::Node* node) {
  if (node == nullptr || node->kind != python::Kind::String) return nullptr;
  const auto& spec = intern_spec(content_of(*recipe.syntax, *node), recipe.spec_syntax()).spec;
  return spec ? &*spec : nullptr;
}

}  // namespace spacklint
