#include "lint/python/nodes.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_comma {
namespace {

using python::Kind;
using python::Node;

bool is_word(std::string_view text) {
  return !text.empty() && is_word_char(text.front()) && is_word_char(text.back()) &&
         !std::ranges::any_of(text, [](char c) {
           return !is_word_char(c) && !contains("-.+", {&c, 1});
         });
}

/// Whether `right` begins a path of its own: it has the last part of `left`, or its extension.
bool are_sibling_paths(std::string_view left, std::string_view right) {
  const auto is_path = [](std::string_view text) {
    return contains(text, "/") && std::ranges::all_of(split(text, '/'), is_word);
  };
  return is_path(left) && is_path(right) && right.ends_with(left.substr(left.find_last_of("./")));
}

/// Whether the text starts like a command-line argument: `-DX`, `--x` or `NAME=`.
bool starts_an_argument(std::string_view text) {
  if (text.starts_with("--") || text.starts_with("-D"))
    return text.size() > 2 && is_word_char(text[2]);
  const std::string_view name = text.substr(0, text.find('='));
  return name.size() > 1 && name != text &&
         !std::ranges::any_of(name, [](char c) { return !is_word_char(c) || is_lower(c); });
}

bool looks_joined_by_mistake(std::string_view left, std::string_view right, bool among_items) {
  // A long string that was split on purpose has a space or some punctuation at the end of its first
  // part.
  if (left.empty() || right.empty() || is_space(left.back()) || left.ends_with("\\n") ||
      contains("=,:;/(|-", left.substr(left.size() - 1))) {
    return false;
  }
  constexpr std::size_t kTooShortToSplit = 48;
  return (starts_an_argument(right) && starts_an_argument(left)) ||
         (among_items && are_sibling_paths(left, right)) ||
         (among_items && is_word(left) && is_lower(left.back()) && starts_an_argument(right)) ||
         (among_items && is_word(left) && is_word(right) &&
          left.size() + right.size() < kTooShortToSplit);
}

/// The strings that stand side by side at the start of an item, before any `.format` or `%`.
const Node* leading_concatenation(const Node& item) {
  if (item.kind == Kind::Concatenation) return &item;
  const bool leads =
      item.kind == Kind::Call || item.kind == Kind::Attribute || item.kind == Kind::Binary;
  return leads ? leading_concatenation(item[0]) : nullptr;
}

void check_item(Subject& subject, const Node& item, bool among_items) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const Node* joined = leading_concatenation(item);
  for (std::size_t i = 1; joined != nullptr && i < joined->size(); ++i) {
    const Node& left = (*joined)[i - 1];
    const Node& right = (*joined)[i];
    if (!looks_joined_by_mistake(content_of(tree, left), content_of(tree, right), among_items))
      continue;
    Finding& finding = subject.report(
        {&tree.file(), {left.span.begin, right.span.end}},
        fmt::format("{} and {} are joined into one string", tree.text(left), tree.text(right)),
        "put a comma between them");
    const std::string_view before = tree.file().text({joined->span.begin, left.span.end});
    const bool shares_format = joined != &item && (contains(before, "{") || contains(before, "%"));
    if (among_items && !shares_format)
      subject.offer_fix(finding, Applicability::Unsafe,
                        {&tree.file(), {left.span.end, left.span.end}}, ",");
  }
}

void check(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  if (tree.nodes_of(Kind::Concatenation).empty()) return;
  for (const Node& node : tree.nodes()) {
    if (node.kind == Kind::List || node.kind == Kind::Tuple || node.kind == Kind::Set) {
      for (const Node& item : node.children()) check_item(subject, item, true);
    } else if (node.kind == Kind::Call) {
      const bool takes_items =
          is_one_of(callee_name(tree, node),
                    {"maintainers", "any_combination_of", "auto_or_any_combination_of",
                     "conditional", "make", "configure", "cmake"});
      for (const Node& item : node.children().subspan(1)) check_item(subject, item, takes_items);
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "missing-comma",
                           .topic = "python",
                           .summary = "Two strings that were meant as two items",
                           .explanation = R"(
Python joins strings that stand side by side. They are reported where both are build options, or both
are short words in a list, and there is no space or punctuation at the seam. The unsafe fix adds the
comma.)",
                           .wrong = R"(
def configure_args(self):
    return [
        "--enable-shared"
        "--disable-static",
    ])",
                           .right = R"(
def configure_args(self):
    return [
        "--enable-shared",
        "--disable-static",
    ])"},
                          check};

}  // namespace spacklint::rules::missing_comma
