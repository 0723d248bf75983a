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

bool fills_a_list(const LocalEvent& write) {
  return write.kind == EventKind::Grow || write.value->kind == Kind::ListComprehension ||
         (write.value->kind == Kind::List && write.value->size() > 0);
}

/// Checks what happens to one local, given its events in order.
void check_local(Subject& subject, const Node& function, std::span<const LocalEvent> events) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const std::string_view name = events.front().name;
  // Only a list that the function makes itself has no other name by which it may be read.
  const auto is_own_list = [](const LocalEvent& event) {
    return event.kind != EventKind::Assign || event.value->kind == Kind::List ||
           event.value->kind == Kind::ListComprehension;
  };
  if (events.front().kind != EventKind::Assign || !std::ranges::all_of(events, is_own_list)) return;
  const auto is_read = [](const LocalEvent& event) { return event.kind == EventKind::Read; };
  if (std::ranges::none_of(events, is_read)) {
    if (const auto filled = std::ranges::find_if(events, fills_a_list); filled != events.end())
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
    if (overwrites) {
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
  bool shares_its_names = false;
  function.back().walk([&](const Node& node) {
    makes_a_list = makes_a_list || (node.kind == Kind::Assign && node.back().kind == Kind::List);
    shares_its_names = shares_its_names || node.kind == Kind::Global ||
                       is_one_of(callee_name(tree, node), {"locals", "vars", "eval"});
    if (node.kind != Kind::Expression) return;
    if (const std::string_view why = why_useless(tree, node[0]); !why.empty())
      subject.report(tree.place(node[0]), std::string(why));
  });
  if (!makes_a_list || shares_its_names) return;
  std::vector<LocalEvent> events = find_local_events(tree, function);
  std::ranges::stable_sort(events, {}, &LocalEvent::name);
  for (auto first = events.begin(); first != events.end();) {
    const auto last =
        std::ranges::upper_bound(first, events.end(), first->name, {}, &LocalEvent::name);
    check_local(subject, function, {first, last});
    first = last;
  }
}

void check(Subject& subject) {
  report_slips(subject, python::Slip::Cause::Discarded);
  for (const Node& node : subject.recipe.syntax->nodes_if_any(Kind::Function)) {
    if (node.kind == Kind::Function) check_function(subject, node);
  }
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
