#include "lint/base/regex.h"
#include "lint/methods/guards.h"
#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::glued_flags {
namespace {

using python::kFlagsHole;
using python::Value;

bool ends_in_flag(std::string_view text) {
  const std::string_view word = text.substr(text.find_last_of(" \t\n") + 1);
  return text.ends_with(kFlagsHole) ||
         (word.size() > 1 && word[0] == '-' &&
          (is_word_char(word.back()) || word.back() == python::kHole));
}

bool begins_with_flag(std::string_view text) {
  static const Regex flag(
      R"(-(?:[ODILU]|W[a-z]|X[a-z]|g\b|f[a-zP]{3}|l\w{1,}(?: |$)|std=|m(?:arch|tune|cpu|avx|sse|fma|32|64)|q[a-z]{3}|pthread|-[a-z]{2}))");
  return text.starts_with(kFlagsHole) || flag.search(text, 0, Regex::Anchor::Start);
}

/// Returns the text of `string`, or of one of its possible values, if it ends with a compiler flag
/// (with `at_end`) or starts with one (without). Otherwise returns null.
const Text* with_flag(const Value& string, bool at_end) {
  const auto has_flag = [&](const Value& each) {
    return each.outline() != nullptr &&
           (at_end ? ends_in_flag : begins_with_flag)(each.outline()->value);
  };
  if (has_flag(string)) return string.outline();
  for (const python::Alternative& each : string.alternatives()) {
    if (!has_flag(each.value)) continue;
    // Recipes often add a space to Spack's flags only if there are any, so the value without the
    // space may be the empty one. Spack's flags therefore count only if every possible value lacks
    // the space.
    const std::string_view text = each.value.outline()->value;
    if (!(at_end ? text.ends_with(kFlagsHole) : text.starts_with(kFlagsHole)) ||
        std::ranges::all_of(string.alternatives(), has_flag, &python::Alternative::value))
      return each.value.outline();
  }
  return nullptr;
}

/// Whether the two strings are adjacent literals of which the second starts an option.
/// `missing-comma` reports that case.
bool lacks_a_comma(const python::SyntaxTree& tree, const Seam& seam, const Text& right) {
  return (right.value.starts_with("-D") || right.value.starts_with("--")) &&
         std::ranges::any_of(
             tree.nodes_of(python::Kind::Concatenation), [&](const python::Node& node) {
               return node.span.contains(seam.place.span) && node.span != seam.place.span;
             });
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  for (const Seam& seam : subject.methods().seams) {
    const Text* left = with_flag(seam.left, true);
    const Text* right = with_flag(seam.right, false);
    // If both strings have several possible values, nothing is reported, since the branches that
    // give the two flags may exclude each other.
    if (left == nullptr || right == nullptr || !is_conclusive(seam.reach) ||
        lacks_a_comma(tree, seam, *right) ||
        (!seam.left.alternatives().empty() && !seam.right.alternatives().empty()))
      continue;
    if (left == right) {
      subject.report(seam.place, "these flags are joined with no space between them",
                     R"(join them with " ")");
      continue;
    }
    // Two strings of Spack's flags are not reported. They are often empty, and the recipe's author
    // may know that one of the two is.
    if (left->value.ends_with(kFlagsHole) && right->value.starts_with(kFlagsHole)) continue;
    Finding& finding =
        subject.report(seam.place, "this flag is joined to the one before it with no space",
                       "put a space between them");
    finding.identity = seam.place.text();
    relate(finding, left->origin, "this ends in a flag");
    subject.offer_fix(finding, Applicability::Unsafe, *right, Span::of(0, 1), seam.place, " -");
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "glued-flags",
     .topic = "methods",
     .severity = Severity::Warning,
     .summary = "Two compiler flags that are joined with no space between them",
     .explanation = R"(
The compiler sees one flag that it does not know. It is reported where a string that ends in a flag is
joined, by `+`, by `+=` or by standing next to it, to one that begins with a flag. The flags that
Spack gives count too, such as those of `spec.compiler_flags`. The unsafe fix adds the space.)",
     .wrong = R"x(
def setup_build_environment(self, env):
    env.set("CFLAGS", "-O2 -g" + "-fcommon"))x",
     .right = R"x(
def setup_build_environment(self, env):
    env.set("CFLAGS", "-O2 -g " + "-fcommon"))x"},
    check};

}  // namespace spacklint::rules::glued_flags
