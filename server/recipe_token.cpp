#include <vector>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "server/token.h"

namespace spacklint::server {
namespace {

/// A bracket that is open at the cursor.
struct Bracket {
  std::uint32_t offset = 0;
  /// Where its current item starts, and how many came before.
  std::uint32_t item = 0;
  int commas = 0;
};

/// The end of the content of the string that opens at `at`, which a line's end closes too.
std::size_t end_of_string(std::string_view text, std::size_t at, std::string_view quote) {
  for (at += quote.size(); at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text.substr(at).starts_with(quote) ||
        (quote.size() == 1 && is_one_of(text.substr(at, 1), {"\n", "\r"})))
      return at;
  }
  return text.size();
}

std::string_view last_line(std::string_view text) { return text.substr(text.rfind('\n') + 1); }

/// Empty if the pattern is not found.
std::string first_group(const Regex& pattern, std::string_view text) {
  const auto found = pattern.search(text);
  return found ? std::string((*found)[1]) : "";
}

Token token_in_string(std::string_view text, Span content, std::uint32_t cursor, Bracket open) {
  static const Regex kCallee(R"((\w+)\s*$)");
  static const Regex kKeyword(R"(^\s*(\w+)\s*=[^=])");
  static const Regex kReceiver(R"(\[['"]([\w-]+)['"]\]\.\w+\s*$)");
  static const Regex kContainer(
      R"(^['"]\s+(?:not\s+)?in\s+[\w.]*spec\b(?:\[['"]([\w-]+)['"]\])?(?![.\w]))");
  static const Regex kVariantValue(R"(variants\[['"]([\w-]+)['"]\]\.value\s*[=!]=\s*['"]$)");
  const std::string_view head = last_line(text.substr(0, open.offset));
  const std::string callee = first_group(kCallee, head);
  const std::string keyword =
      first_group(kKeyword, text.substr(open.item, content.begin - open.item));
  const std::string owner = first_group(kReceiver, head);
  const bool is_first = open.commas == 0 && keyword.empty();
  const auto as_spec = [&](Token::Kind start, std::string receiver) {
    return token_in_spec(text, content, cursor, {start, {}, std::move(receiver)});
  };
  if (const auto container = kContainer.search(text.substr(content.end, 200)))
    return as_spec(is_word_char(text[content.begin]) &&
                           !contains(text.substr(content.begin, content.size()), "=")
                       ? Token::Kind::Package
                       : Token::Kind::Setting,
                   std::string((*container)[1]));
  if (const std::string variant =
          first_group(kVariantValue, last_line(text.substr(0, content.begin)));
      !variant.empty())
    return {Token::Kind::Value, content, "", variant};
  if (keyword == "when" ||
      (keyword.empty() && is_one_of(callee, {"when", "satisfies", "conflicts", "requires"})))
    return as_spec(Token::Kind::Setting, keyword.empty() ? owner : "");
  if (keyword.empty() &&
      (callee == "provides" ||
       (is_first && (is_one_of(callee, {"depends_on", "extends"}) || callee.ends_with("spec")))))
    return as_spec(Token::Kind::Package, "");
  if (keyword == "variant" || (callee == "define_from_variant" && open.commas == 1) ||
      (is_first &&
       is_one_of(callee, {"variant", "variants", "with_or_without", "enable_or_disable"})))
    return {Token::Kind::VariantName, content, owner};
  if (is_first && callee == "version") return {Token::Kind::Version, content};
  return is_first && callee == "patch" ? Token{Token::Kind::Patch, content} : Token();
}

}  // namespace

Token token_in_recipe(std::string_view text, std::uint32_t cursor) {
  std::vector<Bracket> open = {{}};
  for (std::uint32_t at = 0; at < cursor; ++at) {
    const char c = text[at];
    if (c == '#') {
      const std::size_t end = std::min(text.find('\n', at), text.size());
      if (cursor <= end) return token_in_comment(text, at, cursor);
      at = end;
    } else if (c == '"' || c == '\'') {
      const std::string_view quote =
          text.substr(at, text.substr(at, 3) == std::string(3, c) ? 3 : 1);
      const Span content = Span::of(at + quote.size(), end_of_string(text, at, quote));
      if (cursor <= content.end)
        return quote.size() == 1 ? token_in_string(text, content, cursor, open.back()) : Token();
      at = content.end + quote.size() - 1;
    } else if (c == '(' || c == '[' || c == '{') {
      open.push_back({at, at + 1});
    } else if ((c == ')' || c == ']' || c == '}') && open.size() > 1) {
      open.pop_back();
    } else if (c == ',') {
      open.back() = {open.back().offset, at + 1, open.back().commas + 1};
    }
  }
  return {Token::Kind::Identifier, word_at(text, cursor, "")};
}

}  // namespace spacklint::server
