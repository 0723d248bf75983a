#include "lint/methods/local_events.h"

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/python/nodes.h"

namespace spacklint {
namespace {

using python::Kind;
using python::Node;

class EventFinder {
 public:
  explicit EventFinder(const python::SyntaxTree& tree) : tree_(tree) {}

  std::vector<LocalEvent> events;

  void visit(const Node& node, LocalEvent around) {
    if (node.kind == Kind::Block) around.block = &node;
    if (around.unordered == nullptr &&
        (node.kind == Kind::For || node.kind == Kind::While || node.kind == Kind::Try))
      around.unordered = &node;
    const auto write = [&](LocalEvent::Kind kind, const Node& name, const Node& value) {
      read_all(value, around);
      events.push_back({kind, tree_.text(name), &node, &value, around.block, around.unordered});
    };
    if (node.kind == Kind::Assign && node.size() > 1 && node[0].kind == Kind::Name)
      return write(LocalEvent::Kind::Assign, node[0], node[1]);
    if (node.kind == Kind::AugAssign && node[0].kind == Kind::Name && tree_.text(node[1]) == "+=")
      return write(LocalEvent::Kind::Grow, node[0], node[2]);
    if (node.kind == Kind::Expression &&
        is_one_of(python::callee_name(tree_, node[0]), {"append", "extend", "insert"}) &&
        node[0].size() > 1 && node[0][0].kind == Kind::Attribute &&
        node[0][0][0].kind == Kind::Name) {
      return write(LocalEvent::Kind::Grow, node[0][0][0], node[0].back());
    }
    if (node.kind >= Kind::Name || node.kind == Kind::Function || node.kind == Kind::Class)
      return read_all(node, around);
    for (const Node& child : node.children()) visit(child, around);
  }

 private:
  void read_all(const Node& code, const LocalEvent& around) {
    if (code.kind == Kind::Name)
      events.push_back({LocalEvent::Kind::Read, tree_.text(code), &code, nullptr, around.block,
                        around.unordered});
    if (code.kind == Kind::Attribute) return read_all(code[0], around);
    for (const Node& child : code.children()) read_all(child, around);
  }

  const python::SyntaxTree& tree_;
};

bool is_exit(const Node& statement) {
  return statement.kind == Kind::Return || statement.kind == Kind::Raise ||
         statement.kind == Kind::Continue || statement.kind == Kind::Break;
}

}  // namespace

std::vector<LocalEvent> find_local_events(const python::SyntaxTree& tree, const Node& function) {
  EventFinder finder(tree);
  finder.visit(function.back(), {});
  return std::move(finder.events);
}

bool may_follow(const Node& function, const LocalEvent& earlier, const LocalEvent& later) {
  bool is_possible = true;
  function.walk([&](const Node& node) {
    if (!node.span.contains(earlier.node->span)) return false;
    if (node.span.contains(later.node->span)) {
      // The arms of one `if` exclude each other.
      const auto holds_both = [&](const Node& arm) {
        return arm.span.contains(earlier.node->span) && arm.span.contains(later.node->span);
      };
      if (node.kind == Kind::If && std::ranges::none_of(node.children(), holds_both))
        is_possible = false;
    } else if (node.kind == Kind::Block && is_exit(node.back())) {
      is_possible = false;
    }
    return true;
  });
  return is_possible;
}

}  // namespace spacklint
