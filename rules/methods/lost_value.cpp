#include "lint/methods/local_stores.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"
#include "rules/support/method_faults.h"

namespace spacklint::rules::lost_value {
namespace {

using python::Kind;
using python::Node;

/// The message for an expression that has no effect as a statement. Empty if the expression may
/// have an effect.
std::string_view why_useless(const python::SyntaxTree& tree, const Node& statement) {
  const Node& node = statement[0].bare();
  const std::string_view callee = callee_name(tree, node);
  if (node.kind == Kind::Comparison) return "the result of this comparison is thrown away";
  if (node.kind == Kind::Binary && tree.text(node[1]) == "+") return "this sum is thrown away";
  const auto is_text = [&](const Node& value) {
    return python::is_string(value) || (value.kind == Kind::Binary && tree.text(value[1]) == "%" &&
                                        python::is_string(value[0]));
  };
  if (node.kind == Kind::List && std::ranges::any_of(node.children(), is_text))
    return "this list is thrown away";
  // A plain string may serve as a comment, but a formatted one, or one with a comma, is a value.
  if ((is_text(node) && (node.kind == Kind::Binary || tree.text(statement).ends_with(','))) ||
      (node.kind == Kind::Tuple && node.size() > 0 &&
       std::ranges::all_of(node.children(), is_text)))
    return "this string is thrown away";
  if (callee.ends_with("Error") || callee == "Exception" || callee == "SkipTest")
    return "this exception is made, but not raised";
  return "";
}

bool is_list(const Node& node) {
  return node.kind == Kind::List || node.kind == Kind::ListComprehension;
}

bool fills_a_list(const LocalStore& store) {
  return store.grows || store.value->kind == Kind::ListComprehension ||
         (store.value->kind == Kind::List && store.value->size() > 0);
}

/// Whether a list of several build options is overwritten by a list that sets none of the same
/// options. The first list is then lost by mistake, and was no default for the second.
bool drops_options(Subject& subject, const LocalStore& store) {
  std::set<std::string_view> dropped;
  std::set<std::string_view> kept;
  for (const BuildOption& option : subject.methods().steps.options) {
    if (store.value->span.contains(option.place.span)) dropped.insert(option.name);
    if (store.replaced_by->span.contains(option.place.span)) kept.insert(option.name);
  }
  return dropped.size() > 1 && !kept.empty() &&
         std::ranges::none_of(kept, [&](std::string_view name) { return dropped.contains(name); });
}

/// Reports a local list that is filled but never read, or is overwritten before it is read. The
/// function must create the list itself, so that no other name refers to it.
void check_list(Subject& subject, std::span<const LocalStore> stores) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const std::string_view name = stores.front().name;
  if (std::ranges::none_of(stores, &LocalStore::is_read)) {
    if (const auto filled = std::ranges::find_if(stores, fills_a_list); filled != stores.end())
      subject.report(tree.place(*filled->statement),
                     fmt::format("'{}' is filled, but never used", name));
    return;
  }
  for (const LocalStore& store : stores) {
    if (store.replaced_by == nullptr || !fills_a_list(store) ||
        (store.is_read && !drops_options(subject, store)))
      continue;
    relate(subject.report(tree.place(*store.replaced_by),
                          fmt::format("this overwrites '{}' before it is read", name),
                          "to add to it, use +="),
           tree.place(*store.statement), "this is lost");
  }
}

/// Checks for a result that one arm of an `if` works out, and that only another arm uses.
void check_arms(Subject& subject, const Node& branching, std::span<const LocalStore> stores) {
  const auto is_in_an_arm = [&](const LocalStore& store) {
    return !store.grows && store.value->kind == Kind::Call &&
           std::ranges::any_of(branching.children().subspan(1), [&](const Node& arm) {
             const auto block = (arm.kind == Kind::Block ? arm : arm.back()).children();
             return store.statement >= block.data() &&
                    store.statement < block.data() + block.size();
           });
  };
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const LocalStore& lost : stores) {
    if (lost.is_read || !is_in_an_arm(lost)) continue;
    const auto used = std::ranges::find_if(stores, [&](const LocalStore& other) {
      return other.is_read && other.name == lost.name && is_in_an_arm(other);
    });
    if (used == stores.end()) continue;
    relate(subject.report(tree.place(*lost.statement),
                          fmt::format("nothing reads '{}' after this branch has set it", lost.name),
                          "should the code that uses it stand after the `if`?"),
           tree.place(*used->statement), "only this value is used");
  }
}

void check_function(Subject& subject, const Node& function) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  bool assigns = false;
  std::vector<const Node*> branchings;
  function.back().walk([&](const Node& node) {
    if (node.kind == Kind::Expression) {
      if (const std::string_view why = why_useless(tree, node); !why.empty())
        subject.report(tree.place(node[0]), std::string(why));
    }
    assigns = assigns || node.kind == Kind::Assign;
    if (node.kind == Kind::If && node.size() > 2) branchings.push_back(&node);
    return (node.kind < Kind::Name || node.kind == Kind::Other) && node.kind != Kind::Expression;
  });
  if (!assigns) return;
  std::vector<LocalStore> stores = find_local_stores(tree, function);
  std::ranges::stable_sort(stores, {}, &LocalStore::name);
  for (auto first = stores.begin(); first != stores.end();) {
    const auto own =
        std::ranges::equal_range(first, stores.end(), first->name, {}, &LocalStore::name);
    if (!first->grows && std::ranges::all_of(own, [](const LocalStore& each) {
          return each.grows || is_list(*each.value);
        }))
      check_list(subject, own);
    for (const Node* branching : own.size() > 1 ? std::span(branchings) : std::span<const Node*>())
      check_arms(subject, *branching, own);
    first = own.end();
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
The rule reports three mistakes.

A list of options is assigned again before anything has read it, or is filled and never used.

Two branches of an `if` each assign a call's result to the same name, but only one of them goes on
to use it. The code that uses it probably belongs after the `if`.

A statement computes a result and throws it away. Examples are `self.define(...)`,
`text.replace(...)`, `args + [...]`, a comparison, an exception that is not raised, and a
`working_dir` with no `with`.)",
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
