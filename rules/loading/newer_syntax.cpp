#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::newer_syntax {
namespace {

using python::Kind;
using python::Node;

Finding& report(Subject& subject, Place place, std::string_view what, int minor) {
  constexpr int kCommonMinor = 9;
  Finding& finding = subject.report(
      place, fmt::format("{} needs Python 3.{}, and Spack runs on 3.6", what, minor));
  if (minor <= kCommonMinor && subject.repository.name_space() != "builtin")
    finding.severity = Severity::Note;
  return finding;
}

void check_field(Subject& subject, std::string_view quotes, const Node& field) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const std::string_view code = tree.text(field[0]);
  if (contains(code, quotes)) {
    Finding& finding =
        report(subject, tree.place(field[0]), "an f-string that holds its own quotes", 12);
    const std::string_view other = quotes[0] == '"' ? "'" : "\"";
    finding.help = fmt::format("use {} inside it", other);
    if (!contains(code, other) && !contains(code, "\\"))
      subject.offer_fix(finding, Applicability::Safe, tree.place(field[0]),
                        replace_all(code, quotes.substr(0, 1), other));
  } else if (contains(code, "\\") || (quotes.size() == 1 && contains(code, "\n"))) {
    report(subject, tree.place(field[0]),
           "a backslash or a line break between the braces of an f-string", 12);
  } else if (trim(tree.file().text({field[0].span.end, field.span.end})).starts_with('=')) {
    report(subject, tree.place(field), "the = in an f-string", 8);
  }
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const Node& string : tree.nodes_of(Kind::FormatString)) {
    const std::string_view text = tree.text(string);
    for (const Node& part : string.children()) {
      if (part.kind == Kind::Interpolation)
        check_field(subject, text.substr(text.size() - python::Quoting::of(text).closing), part);
    }
  }
  for (const Node& node : tree.nodes_of(Kind::Walrus))
    report(subject, tree.place(node), "the operator :=", 8);
  for (const Node& node : tree.nodes_of(Kind::Other)) {
    constexpr std::string_view kMatch = "match";
    if (tree.text(node).starts_with(kMatch) && contains(tree.text(node), "case "))
      report(subject, {&tree.file(), Span::of(node.span.begin, node.span.begin + kMatch.size())},
             "the statement match", 10);
  }
}

}  // namespace

extern const Rule rule = {{.name = "newer-syntax",
                           .topic = "loading",
                           .severity = Severity::Warning,
                           .summary = "Syntax that the oldest Python of Spack cannot read",
                           .explanation = R"x(
Spack runs on Python 3.6 and later, and a recipe that its Python cannot read keeps every package of the
repository from being indexed. This covers `:=`, `match`, `f"{x=}"`, and an f-string that has its own
quotes or a backslash between its braces. It is a warning in the builtin repository, and for what
needs Python 3.10 or later. Elsewhere it is a note. The fix changes the inner quotes of an f-string.)x",
                           .wrong = R"x(
def configure_args(self):
    return [f"--name={self.spec.format("{name}")}"])x",
                           .right = R"x(
def configure_args(self):
    return [f"--name={self.spec.format('{name}')}"])x"},
                          check};

}  // namespace spacklint::rules::newer_syntax
