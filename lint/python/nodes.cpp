#include "lint/python/nodes.h"

namespace spacklint::python {

bool is_string(const Node& node) {
  return node.kind == Kind::String || node.kind == Kind::FormatString ||
         node.kind == Kind::Concatenation;
}

std::string_view content_of(const SyntaxTree& tree, const Node& literal) {
  return tree.file().text(Quoting::of(tree.text(literal)).content(literal.span));
}

std::string_view callee_name(const SyntaxTree& tree, const Node& call) {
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

bool names_exception(const SyntaxTree& tree, const Node& clause, std::string_view type) {
  bool is_named = false;
  if (clause.kind != Kind::Except) return false;
  for (const Node& types : clause.children().first(clause.size() - 1)) {
    types.walk([&](const Node& part) {
      is_named = is_named || (part.kind == Kind::Name && tree.text(part) == type);
    });
  }
  return is_named;
}

const Node* function_around(const SyntaxTree& tree, Span span) {
  const Node* found = nullptr;
  tree.root().walk([&](const Node& node) {
    if (node.kind == Kind::Function && node.span.contains(span)) found = &node;
    return &node == &tree.root() || node.span.contains(span);
  });
  return found;
}

bool is_in_doubt(const SyntaxTree& tree, Span span) {
  return std::ranges::any_of(tree.broken(), [&](const Node* broken) {
    const Node* reach = function_around(tree, broken->span);
    // Triple quotes that lack their partner turn code into text, and text into code.
    if (reach != broken && contains(tree.text(*broken), R"(""")")) return true;
    const auto holds_it = [&](const Node& top) {
      const Node& definition = top.kind == Kind::Decorated ? top.back() : top;
      return definition.kind == Kind::Class && definition.back().span.contains(broken->span);
    };
    if (reach == nullptr) reach = broken;
    if (std::ranges::none_of(tree.root().children(), holds_it)) reach = &tree.root();
    return broken->span.begin <= span.begin && span.begin <= reach->span.end;
  });
}

}  // namespace spacklint::python
