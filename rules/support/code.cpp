#include "rules/support/code.h"

#include "lint/base/ranges.h"
#include "lint/base/strings.h"
#include "lint/recipe/module.h"

namespace spacklint {

using python::Kind;
using python::Node;

OwnClasses::OwnClasses(const Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const python::Class& package = subject.recipe.evaluated->any();
  for (const python::Binding& binding : subject.recipe.module->globals()->bindings) {
    auto* cls = binding.value.as<python::Class>();
    if (cls == nullptr || cls->scope.tree != &tree || cls->name() != binding.name) continue;
    const bool is_builder =
        any_of(cls->order, [](const auto* above) { return above->name().ends_with("Builder"); });
    if (!is_builder && !holds(package.order, cls)) continue;
    OwnClass& own = all.emplace_back(OwnClass{cls, is_builder && !holds(package.order, cls)});
    for (const Node& statement : cls->node.back().children()) {
      const Node& node = statement.kind == Kind::Decorated ? statement.back() : statement;
      const bool is_method = node.kind == Kind::Function;
      if (is_method ||
          (node.kind == Kind::Assign && node.size() > 1 && node[0].kind == Kind::Name)) {
        own.members.push_back({tree.text(node[0]), tree.place(node[0]),
                               is_method ? &node : &node[1], &node != &statement});
      }
    }
  }
}

bool is_string(const Node& node) {
  return node.kind == Kind::String || node.kind == Kind::FormatString ||
         node.kind == Kind::Concatenation;
}

std::string_view content_of(const python::SyntaxTree& tree, const Node& literal) {
  return tree.file().text(python::Quoting::of(tree.text(literal)).content(literal.span));
}

std::string_view callee_name(const python::SyntaxTree& tree, const Node& call) {
  if (call.kind != Kind::Call) return {};
  if (call[0].kind == Kind::Attribute) return tree.text(call[0][1]);
  return call[0].kind == Kind::Name ? tree.text(call[0]) : std::string_view();
}

const Node* docstring_of(const Node& definition) {
  const Node& body = definition.back();
  if (body.size() == 0 || body[0].kind != Kind::Expression) return nullptr;
  const Node& first = body[0][0].bare();
  return first.kind == Kind::String || first.kind == Kind::Concatenation ? &first : nullptr;
}

const Node* function_around(const python::SyntaxTree& tree, Span span) {
  const Node* found = nullptr;
  tree.root().walk([&](const Node& node) {
    if (node.kind == Kind::Function && node.span.contains(span)) found = &node;
    return &node == &tree.root() || node.span.contains(span);
  });
  return found;
}

std::size_t count_word(std::string_view text, std::string_view word) {
  std::size_t count = 0;
  for (std::size_t at = text.find(word); at != std::string_view::npos;
       at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word_char(text[at - 1])) &&
        (end >= text.size() || !is_word_char(text[end])))
      ++count;
  }
  return count;
}

}  // namespace spacklint
