#include "lint/methods/guards.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::extend_with_string {
namespace {

using python::Kind;
using python::Node;

bool is_certainly_string(const python::SyntaxTree& tree, const Node& written) {
  const Node& node = written.bare();
  if (node.kind == Kind::Binary)
    return is_one_of(tree.text(node[1]), {"%", "+"}) && is_certainly_string(tree, node[0]);
  if (node.kind == Kind::Conditional)
    return is_certainly_string(tree, node[0]) && is_certainly_string(tree, node[2]);
  if (node.kind == Kind::Call && node[0].kind == Kind::Attribute) {
    const std::string_view method = callee_name(tree, node);
    return is_one_of(method, {"format", "join"})
               ? is_string(node[0][0].bare())
               : tree.text(node[0][0]) == "self" &&
                     is_one_of(method, {"define", "define_from_variant"});
  }
  // A string of one character gives the same list with `extend` as with `append`, and an empty
  // string is a way to add nothing. Neither is reported.
  return is_string(node) && (node.kind != Kind::String || content_of(tree, node).size() > 1);
}

/// Whether the function around `place` calls `"".join(...)`. The joined text is then the same
/// whether a string was added to the list whole or character by character.
bool joins_bare(const python::SyntaxTree& tree, Span place) {
  const Node* function = function_around(tree, place);
  bool found = false;
  if (function == nullptr) return false;
  function->walk([&](const Node& node) {
    found = found || (callee_name(tree, node) == "join" && node[0].kind == Kind::Attribute &&
                      node[0][0].kind == Kind::String && content_of(tree, node[0][0]).empty());
  });
  return found;
}

/// Whether every assignment to the name in its function is of a list.
bool is_certainly_list(const python::SyntaxTree& tree, const Node& name) {
  const Node* function = function_around(tree, name.span);
  if (name.kind != Kind::Name || function == nullptr) return false;
  int lists = 0;
  int others = 0;
  function->walk([&](const Node& node) {
    if (node.kind == Kind::Assign && node.size() > 1 && tree.text(node[0]) == tree.text(name))
      ++(node[1].kind == Kind::List ? lists : others);
  });
  return lists > 0 && others == 0 && !joins_bare(tree, name.span);
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const Node& node : tree.nodes_of(Kind::Call)) {
    if (node.size() == 2 && node[0].kind == Kind::Attribute &&
        callee_name(tree, node) == "extend" && is_certainly_string(tree, node[1])) {
      subject.offer_fix(
          subject.report(tree.place(node), "extend() adds this string one character at a time",
                         "use append()"),
          Applicability::Unsafe, tree.place(node[0][1]), "append");
    }
  }
  for (const Node& node : tree.nodes_of(Kind::AugAssign)) {
    if (tree.text(node[1]) == "+=" && is_certainly_string(tree, node[2]) &&
        is_certainly_list(tree, node[0])) {
      subject.report(tree.place(node), "+= adds this string to the list one character at a time",
                     "use append()");
    }
  }
  for (const auto& [mistake, reach] : subject.methods().mistakes) {
    if (mistake.cause == python::Mistake::Cause::SplitString && is_conclusive(reach) &&
        !joins_bare(tree, mistake.place.span))
      subject.report(mistake.place, mistake.message, mistake.help);
  }
}

}  // namespace

extern const Rule rule = {{.name = "extend-with-string",
                           .topic = "python",
                           .summary = "A list that is extended with a string",
                           .explanation = R"(
Each character becomes an item. The unsafe fix turns `extend` into `append`.)",
                           .wrong = R"(
def configure_args(self):
    args = []
    args.extend("--enable-shared")
    return args)",
                           .right = R"(
def configure_args(self):
    args = []
    args.append("--enable-shared")
    return args)"},
                          check};

}  // namespace spacklint::rules::extend_with_string
