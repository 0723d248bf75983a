#include "lint/base/regex.h"
#include "lint/methods/local_events.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::glued_flags {
namespace {

using python::Kind;
using python::Node;

/// Stands for the text of a flag that Spack gives.
constexpr std::string_view kSomeFlag = "-fPIC";

/// Reads the text at the ends of string expressions in one function.
class Ends {
 public:
  Ends(const python::SyntaxTree& tree, std::span<const LocalEvent> events)
      : tree_(tree), events_(events) {}

  /// The first or the last characters of the string; empty if they are not known.
  std::string_view of(const Node& written, bool front, bool follow_names = true) const {
    const Node& node = written.bare();
    if (node.kind == Kind::String) return content_of(tree_, node);
    if (node.kind == Kind::Characters) return tree_.text(node);
    const bool is_sum = node.kind == Kind::Binary && tree_.text(node[1]) == "+";
    if (is_sum ||
        ((node.kind == Kind::Concatenation || node.kind == Kind::FormatString) && node.size() > 0))
      return of(front ? node[0] : node.back(), front, follow_names);
    if (node.kind == Kind::Interpolation ||
        (node.kind == Kind::Binary && tree_.text(node[1]) == "%"))
      return of(node[0], front, follow_names);
    const std::string_view callee = callee_name(tree_, node);
    if (callee == "format" && node[0].kind == Kind::Attribute)
      return of(node[0][0], front, follow_names);
    if (is_one_of(callee, {"microarchitecture_flags", "optimization_flags"}) ||
        (node.kind == Kind::Attribute && tree_.text(node[1]).ends_with("_flag") &&
         tree_.text(node[0]).ends_with("compiler"))) {
      return kSomeFlag;
    }
    const Node* value =
        node.kind == Kind::Name && follow_names ? only_value_of(tree_.text(node)) : nullptr;
    return value != nullptr ? of(*value, front, false) : "";
  }

 private:
  const Node* only_value_of(std::string_view name) const {
    const auto writes = [&](const LocalEvent& event) {
      return event.kind != LocalEvent::Kind::Read && event.name == name;
    };
    const auto first = std::ranges::find_if(events_, writes);
    return std::ranges::count_if(events_, writes) == 1 && first->kind == LocalEvent::Kind::Assign
               ? first->value
               : nullptr;
  }

  const python::SyntaxTree& tree_;
  std::span<const LocalEvent> events_;
};

bool ends_in_flag(std::string_view text) {
  const std::string_view word = text.substr(text.find_last_of(" \t\n") + 1);
  return word.size() > 1 && word[0] == '-' && !word.ends_with("\\n") && !word.ends_with("\\t") &&
         (is_word_char(word.back()) || word.back() == '}');
}

bool begins_with_flag(std::string_view text) {
  static const Regex flag(
      R"(-(?:[ODILU]|W[a-z]|X[a-z]|g\b|f[a-zP]{3}|l\w{1,}(?: |$)|std=|m(?:arch|tune|cpu|avx|sse|fma|32|64)|q[a-z]{3}|pthread|-[a-z]{2}))");
  return text.starts_with('-') && flag.search(text, 0, Regex::Anchor::Start);
}

void check_seam(Subject& subject, const Ends& ends, const Node& left, const Node& right) {
  if (!begins_with_flag(ends.of(right, true)) || !ends_in_flag(ends.of(left, false))) return;
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  // The seam of a long sum is at the end of its left side.
  const Node* last = &left;
  while (last->kind == Kind::Binary && tree.text((*last)[1]) == "+") last = &last->back();
  Finding& finding =
      subject.report(tree.place(right), "this flag is joined to the one before it with no space",
                     "put a space between them");
  finding.identity = tree.text(right);
  relate(finding, tree.place(*last), "this ends in a flag");
}

/// The nodes that may join two strings, outer ones first.
std::vector<const Node*> joins_in(const python::SyntaxTree& tree) {
  std::vector<const Node*> joins;
  for (const Kind kind : {Kind::Binary, Kind::AugAssign, Kind::Concatenation}) {
    for (const Node& node : tree.nodes_of(kind)) {
      if (kind == Kind::Concatenation ||
          (tree.text(node[1]).starts_with('+') && node[2].kind != Kind::List))
        joins.push_back(&node);
    }
  }
  std::ranges::sort(joins, {},
                    [](const Node* node) { return std::pair(node->span.begin, ~node->span.end); });
  return joins;
}

void check_function(Subject& subject, const Node& function, std::vector<const Node*> joins) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  std::erase_if(joins, [&](const Node* join) { return !function.span.contains(join->span); });
  if (joins.empty()) return;
  const std::vector<LocalEvent> events = find_local_events(tree, function);
  const Ends ends(tree, events);
  for (const Node* join : joins) {
    if (join->kind == Kind::Binary) check_seam(subject, ends, (*join)[0], (*join)[2]);
    for (std::size_t i = 1; join->kind == Kind::Concatenation && i < join->size(); ++i) {
      // Two options that stand side by side are missing-comma's.
      const std::string_view next = ends.of((*join)[i], true);
      if (!next.starts_with("-D") && !next.starts_with("--"))
        check_seam(subject, ends, (*join)[i - 1], (*join)[i]);
    }
  }
  for (auto added = events.begin(); added != events.end(); ++added) {
    if (added->node->kind != Kind::AugAssign) continue;
    const auto before = std::find_if(
        std::make_reverse_iterator(added), events.rend(), [&](const LocalEvent& event) {
          return event.kind != LocalEvent::Kind::Read && event.name == added->name &&
                 may_follow(function, event, *added);
        });
    if (before != events.rend() && before->node->kind != Kind::Expression)
      check_seam(subject, ends, *before->value, *added->value);
  }
}

void check(Subject& subject) {
  const python::NodesOfKind functions = subject.recipe.syntax->nodes_of(Kind::Function);
  if (functions.empty()) return;
  const std::vector<const Node*> joins = joins_in(*subject.recipe.syntax);
  for (const Node& function : functions) check_function(subject, function, joins);
}

}  // namespace

extern const Rule rule = {
    {.name = "glued-flags",
     .topic = "methods",
     .severity = Severity::Warning,
     .summary = "Two compiler flags that are joined with no space between them",
     .explanation = R"(
The compiler sees one flag that it does not know. It is reported where a string that ends in a flag is
joined, by `+`, by `+=` or by standing next to it, to one that begins with a flag.)",
     .wrong = R"x(
def setup_build_environment(self, env):
    env.set("CFLAGS", "-O2 -g" + "-fcommon"))x",
     .right = R"x(
def setup_build_environment(self, env):
    env.set("CFLAGS", "-O2 -g " + "-fcommon"))x"},
    check};

}  // namespace spacklint::rules::glued_flags
