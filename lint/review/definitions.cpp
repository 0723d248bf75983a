#include "lint/review/definitions.h"

#include <fmt/format.h>

#include "lint/python/nodes.h"

namespace spacklint::review {
namespace {

using python::Kind;
using python::Node;

bool is_read_by_a_function(const python::SyntaxTree& tree, std::string_view name) {
  return std::ranges::any_of(tree.nodes_of(Kind::Name), [&](const Node& each) {
    return tree.text(each) == name && function_around(tree, each.span) != nullptr;
  });
}

/// `owner` is empty in the file's own block, and else what follows a member's name in a phrase.
void collect(const python::SyntaxTree& tree, const Node& block, bool is_class,
             const std::string& owner, std::map<std::string, Definition>& found) {
  for (const Node& statement : block.children()) {
    const Node& node = statement.kind == Kind::Decorated ? statement.back() : statement;
    const auto add = [&](const std::string& phrase, const Node& code) {
      found.try_emplace(phrase, Definition{"", tree.place(node[0])}).first->second.code +=
          shape_of(tree, code);
    };
    if (node.kind == Kind::Function) {
      add(fmt::format("the {} {}{}", is_class ? "method" : "function", tree.text(node[0]), owner),
          statement);
    } else if (node.kind == Kind::Class) {
      // The class of the package is named after it, and so differs between two packages.
      const std::string of =
          tree.text(node[0]).ends_with("Builder") ? fmt::format(" of {}", tree.text(node[0])) : "";
      for (const Node& base : node.children().subspan(1, node.size() - 2))
        add("the base classes" + of, base);
      collect(tree, node.back(), true, of, found);
    } else if ((node.kind == Kind::Assign || node.kind == Kind::AugAssign) &&
               node[0].kind == Kind::Name) {
      // What only the directives read shows in those.
      const std::string_view name = tree.text(node[0]);
      if ((is_class && !name.starts_with('_')) || is_read_by_a_function(tree, name))
        add(fmt::format("the {} {}{}", is_class ? "attribute" : "variable", name, owner), node);
    } else {
      for (const Node& part : node.children()) {
        if (part.kind == Kind::Block) collect(tree, part, is_class, owner, found);
        if (part.kind == Kind::Else || part.kind == Kind::Elif)
          collect(tree, part.back(), is_class, owner, found);
      }
    }
  }
}

}  // namespace

std::map<std::string, Definition> definitions_in(const python::SyntaxTree& tree) {
  std::map<std::string, Definition> found;
  collect(tree, tree.root(), false, "", found);
  return found;
}

}  // namespace spacklint::review
