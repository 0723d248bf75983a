#include "lint/methods/local_events.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::lost_value {
namespace {

using python::Kind;
using python::Node;
using EventKind = LocalEvent::Kind;

/// Why an expression is of no use as a statement; empty if it may be.
std::string_view why_useless(const python::SyntaxTree& tree, const Node& written) {
  const Node& node = written.bare();
  const std::string_view callee = callee_name(tree, node);
  if (node.kind == Kind::Comparison) return "the result of this comparison is thrown away";
  if (node.kind == Kind::Binary && tree.text(node[1]) == "+") return "this sum is thrown away";
  if (node.kind == Kind::List && node.size() > 0 &&
      std::ranges::any_of(node.children(), python::is_string))
    return "this list is thrown away";
  if (callee.ends_with("Error") || callee == "Exception" || callee == "SkipTest")
    return "this exception is made, but not raised";
  return "";
}

bool is_list(const Node& node) {
  return node.kind == Kind::List || node.kind == Kind::ListComprehension;
}

bool fills_a_list(const LocalEvent& write) {
  return write.kind == EventKind::Grow || write.value->kind == Kind::ListComprehension ||
         (write.value->kind == Kind::List && write.value->size() > 0);
}

bool shares_its_names(const python::SyntaxTree& tree, const Node& function) {
  bool shares = false;
  function.back().walk([&](const Node& node) {
    shares = shares || node.kind == Kind::Global ||
             is_one_of(callee_name(tree, node), {"locals", "vars", "eval"});
  });
  return shares;
}

/// Checks what happens to one local, given its events in order.
void check_local(Subject& subject, const Node& function, std::span<const LocalEvent> events) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const std::string_view name = events.front().name;
  // Only a list that the function makes itself has no other name by which it may be read.
  const auto is_own_list = [](const LocalEvent& event) {
    return event.kind != EventKind::Assign || is_list(*event.value);
  };
  if (events.front().kind != EventKind::Assign || !std::ranges::all_of(events, is_own_list)) return;
  const auto is_read = [](const LocalEvent& event) { return event.kind == EventKind::Read; };
  if (std::ranges::none_of(events, is_read)) {
    if (const auto filled = std::ranges::find_if(events, fills_a_list);
        filled != events.end() && !shares_its_names(tree, function))
      subject.report(tree.place(*filled->node),
                     fmt::format("'{}' is filled, but never used", name));
    return;
  }
  const LocalEvent* unread = nullptr;
  for (const LocalEvent& event : events) {
    const bool overwrites = event.kind == EventKind::Assign && unread != nullptr &&
                            event.unordered == nullptr && unread->unordered == nullptr &&
                            may_follow(function, *unread, event) &&
                            event.block->span.contains(unread->node->span);
    if (overwrites && !shares_its_names(tree, function)) {
      relate(subject.report(tree.place(*event.node),
                            fmt::format("this overwrites '{}' before it is read", name),
                            "to add to it, use +="),
             tree.place(*unread->node), "this is lost");
    }
    unread = !is_read(event) && fills_a_list(event) ? &event : nullptr;
  }
}

void check_function(Subject& subject, const Node& function) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  bool makes_a_list = false;
  SmallVector<std::string_view, 8> lists;
  function.back().walk([&](const Node& node) {
    if (node.kind == Kind::Expression) {
      if (const std::string_view why = why_useless(tree, node[0]); !why.empty())
        subject.report(tree.place(node[0]), std::string(why));
    } else if (node.kind == Kind::Assign && is_list(node.back())) {
      makes_a_list = makes_a_list || node.back().kind == Kind::List;
      if (!contains(lists, tree.text(node[0]))) lists.push_back(tree.text(node[0]));
    }
    return (node.kind < Kind::Name || node.kind == Kind::Other) && node.kind != Kind::Expression;
  });
  if (!makes_a_list) return;
  const std::vector<LocalEvent> events = find_local_events(tree, function);
  for (const std::string_view name : lists) {
    SmallVector<LocalEvent, 16> own;
    for (const LocalEvent& event : events) {
      if (event.name == name) own.push_back(event);
    }
    if (!own.empty()) check_local(subject, function, own);
  }
}

void check(Subject& subject) {
  report_mistakes(subject, python::Mistake::Cause::Discarded);
  for (const Node& node : subject.recipe.syntax->nodes_of(Kind::Function))
    check_function(subject, node);
}

}  // namespace

extern const Rule rule = {
    {.name = "lost-value",
     .topic = "methods",
     .severity = Severity::Warning,
     .summary = "A value that is worked out, and then overwritten or thrown away",
     .explanation = R"(
A list of options is assigned again before anything has read it, or is filled and never used. Or a
statement only gives a result: `self.define(...)`, `text.replace(...)`, `args + [...]`, a comparison, an
exception that is not raised, a `working_dir` with no `with`.)",
     .wrong = R"x(
def cmake_args(self):
    args = ["-DSHARED=ON"]
    args = ["-DTESTS=OFF"]
    return args)x",
     .right = R"x(
def cmake_args(self):
    args = ["-DSHARED=ON"]
    args += ["-DTESTS=OFF"]
    return args)x"},
    check};

}  // namespace spacklint::rules::lost_value
