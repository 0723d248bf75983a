#include <vector>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "server/token.h"

namespace spacklint::server {
namespace {

using python::Kind;
using python::Node;

bool takes_dependency_types(std::string_view callee) {
  return is_one_of(callee, {"depends_on", "extends", "default_args"});
}

/// Whether the cursor follows a `type=` that has no value yet. The parser drops such a keyword, so
/// only the text shows it.
bool awaits_dependency_type(std::string_view text, std::uint32_t cursor) {
  const std::string_view before = text.substr(0, cursor);
  const std::size_t bracket = before.rfind('(');
  if (!before.ends_with("type=") || bracket == std::string_view::npos) return false;
  const auto word = [&](std::size_t at) {
    const Span span = word_at(text, static_cast<std::uint32_t>(at), "");
    return text.substr(span.begin, span.size());
  };
  return word(cursor).empty() && word(cursor - 1) == "type" &&
         takes_dependency_types(word(bracket));
}

/// Works out which token is under the cursor in a string literal, from the code around the string.
struct StringReader {
  const python::SyntaxTree& tree;
  Span content;
  std::uint32_t cursor;

  /// The last name in an expression: `b` for both `a.b` and `b`.
  std::string_view name_of(const Node& node) const {
    return tree.text(node.kind == Kind::Attribute ? node.back() : node);
  }

  /// The string key of a subscript: `b` for `a["b"]`. Empty for any other node.
  std::string key_of(const Node& node) const {
    const bool has_key = node.kind == Kind::Subscript && node.back().kind == Kind::String;
    return std::string(has_key ? content_of(tree, node.back()) : "");
  }

  Token as_spec(Token::Kind start, std::string owner,
                Token::Among among = Token::Among::All) const {
    return token_in_spec(tree.file().text(), content, cursor,
                         {start, {}, std::move(owner), "", among});
  }

  /// The token in a string that is part of a comparison, as in `"+a" in spec["b"]` or
  /// `spec.variants["a"].value == "b"`.
  Token in_comparison(const Node& left, const Node& right) const {
    if (left.kind == Kind::Attribute && name_of(left) == "value" && !key_of(left[0]).empty())
      return {Token::Kind::Value, content, "", key_of(left[0])};
    if (!name_of(key_of(right).empty() ? right : right[0]).ends_with("spec")) return {};
    const std::string_view text = tree.file().text(content);
    const bool is_named = !text.empty() && is_word_char(text[0]) && !contains(text, "=");
    return as_spec(is_named ? Token::Kind::Package : Token::Kind::Setting, key_of(right));
  }

  /// The token in a string that is an argument of a call, or the index of a subscript. `position`
  /// counts from 1.
  Token in_call(const Node& called, const Node& argument, std::ptrdiff_t position) const {
    const std::string_view callee = name_of(called);
    const std::string owner = called.kind == Kind::Attribute ? key_of(called[0]) : "";
    const std::string_view keyword = argument.kind == Kind::Keyword ? tree.text(argument[0]) : "";
    if (keyword == "when") return as_spec(Token::Kind::Setting, "");
    if (keyword == "type" && takes_dependency_types(callee))
      return {Token::Kind::DependencyType, content};
    if (keyword == "variant" || (callee == "define_from_variant" && position == 2))
      return {Token::Kind::VariantName, content, owner};
    if (keyword.empty() && is_one_of(callee, {"when", "satisfies", "conflicts", "requires"}))
      return as_spec(Token::Kind::Setting, owner);
    if (!keyword.empty() || (position > 1 && callee != "provides")) return {};
    if (callee == "spec") return as_spec(Token::Kind::Package, "", Token::Among::Dependencies);
    if (is_one_of(callee, {"depends_on", "extends", "provides"}) || callee.ends_with("spec"))
      return as_spec(Token::Kind::Package, "");
    if (is_one_of(callee, {"variant", "variants", "with_or_without", "enable_or_disable"}))
      return {Token::Kind::VariantName, content, owner};
    if (callee == "version") return {Token::Kind::Version, content};
    return callee == "patch" ? Token{Token::Kind::Patch, content} : Token();
  }

  /// Returns the token under the cursor. `path` has the syntax nodes from the root down to the
  /// string.
  Token read(const std::vector<const Node*>& path) const {
    for (std::size_t i = path.size() - 1; i > 0; --i) {
      const Node& holder = *path[i - 1];
      const std::ptrdiff_t position = path[i] - &holder[0];
      if (holder.kind == Kind::Comparison) return in_comparison(holder[0], holder.back());
      if ((holder.kind == Kind::Call || holder.kind == Kind::Subscript) && position > 0)
        return in_call(holder[0], *path[i], position);
      const bool lists_types =
          i > 1 && path[i - 2]->kind == Kind::Keyword && tree.text((*path[i - 2])[0]) == "type";
      if (!lists_types &&
          (holder.kind == Kind::List || holder.kind == Kind::Tuple || holder.kind == Kind::Dict))
        break;
    }
    return {};
  }
};

}  // namespace

Token token_in_recipe(const python::SyntaxTree* tree, std::uint32_t cursor) {
  static const Regex kOpening(R"(^\w*['"])");
  if (tree == nullptr) return {};
  const std::string_view text = tree->file().text();
  const auto holds_cursor = [&](Span span) { return span.begin < cursor && cursor <= span.end; };
  for (const Span comment : tree->comments()) {
    if (holds_cursor(comment)) return token_in_comment(text, comment.begin, cursor);
  }
  if (awaits_dependency_type(text, cursor)) return {Token::Kind::DependencyType, {cursor, cursor}};
  std::vector<const Node*> path = {&tree->root()};
  for (;;) {
    const Node& node = *path.back();
    // The parser gives a string that is not yet closed as an `Other` without children.
    const bool is_open =
        node.kind == Kind::Other && node.size() == 0 && kOpening.search(tree->text(node));
    if (is_open || node.kind == Kind::String || node.kind == Kind::FormatString) {
      const auto quoting = python::Quoting::of(tree->text(node));
      const Span content{node.span.begin + quoting.opening,
                         node.span.end - (is_open ? 0 : quoting.closing)};
      return quoting.closing == 1 && content.contains({cursor, cursor})
                 ? StringReader{*tree, content, cursor}.read(path)
                 : Token();
    }
    const auto children = node.children();
    const auto inner = std::ranges::find_if(children, holds_cursor, &Node::span);
    if (inner == children.end()) return {Token::Kind::Identifier, word_at(text, cursor, "")};
    path.push_back(&*inner);
  }
}

}  // namespace spacklint::server
