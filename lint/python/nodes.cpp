#include "lint/python/nodes.h"

#include <fmt/format.h>

#include "lint/base/strings.h"

namespace spacklint::python {
namespace {

void spell(const SyntaxTree& tree, const Node& written, std::string& code) {
  const Node& node = written.bare();
  if (node.kind == Kind::Expression && is_string(node[0])) return;
  code += fmt::format("({} ", static_cast<int>(node.kind));
  if (node.kind == Kind::String) {
    const std::string_view content = content_of(tree, node);
    code += Quoting::of(tree.text(node)).raw && contains(content, "\\") ? "r" : "";
    code += replace_all(replace_all(content, "\\\"", "\""), "\\'", "'");
  } else if (node.size() == 0) {
    const bool is_empty = node.kind == Kind::List || node.kind == Kind::Tuple ||
                          node.kind == Kind::Dict || node.kind == Kind::Parameters;
    code += is_empty ? "" : tree.text(node);
  }
  for (const Node& child : node.children()) spell(tree, child, code);
  code += ')';
}

}  // namespace

bool is_string(const Node& node) {
  return node.kind == Kind::String || node.kind == Kind::FormatString ||
         node.kind == Kind::Concatenation;
}

std::string_view content_of(const SyntaxTree& tree, const Node& literal) {
  return tree.file().text(Quoting::of(tree.text(literal)).content(literal.span));
}

std::string shape_of(const SyntaxTree& tree, const Node& node) {
  std::string code;
  spell(tree, node, code);
  return code;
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

bool is_generator(const SyntaxTree& tree, const Node& function) {
  return std::ranges::any_of(tree.nodes_of(Kind::Yield), [&](const Node& yield) {
    return function_around(tree, yield.span) == &function;
  });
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
    // Unmatched triple quotes make the parser take code for a string and strings for code, so the
    // whole file is in doubt.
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
