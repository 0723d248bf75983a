#include <vector>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "server/token.h"

namespace spacklint::server {
namespace {

const Regex& key_pattern() {
  static const Regex kKey(R"((?:^|[ {,])([\w-]+)::?(?= |\r?$))");
  return kKey;
}

/// The keys that the line which starts at `line` stands under, outermost first.
std::vector<std::string_view> keys_above(std::string_view text, std::size_t line,
                                         std::size_t cursor) {
  std::vector<std::string_view> keys;
  std::size_t depth = std::min(text.find_first_not_of("- ", line), cursor) - line;
  const std::vector<std::string_view> lines = split(text.substr(0, line), '\n');
  for (auto each = lines.rbegin(); each != lines.rend(); ++each) {
    const std::size_t indent = each->find_first_not_of("- ");
    const auto key = indent < depth
                         ? key_pattern().search(each->substr(indent), 0, Regex::Anchor::Start)
                         : std::nullopt;
    if (!key) continue;
    keys.insert(keys.begin(), (*key)[1]);
    depth = indent;
  }
  return keys;
}

/// The scalar around the cursor, without its quotes.
Span scalar_at(std::string_view text, std::size_t from, std::uint32_t cursor) {
  static const Regex kBefore(R"(^.*(?:[\[{'"]|, |^ *- )|^ *)");
  static const Regex kAfter(R"([\]}'"\r\n]|, | #|::?(?:\r?\n|$)|$)");
  const std::string_view before = text.substr(from, cursor - from);
  const std::size_t begin = from + (*kBefore.search(before))[0].size();
  return Span::of(begin, (*kAfter.search(text, cursor))[0].data() - text.data());
}

}  // namespace

Token token_in_yaml(std::string_view text, std::uint32_t cursor) {
  const std::size_t line = text.substr(0, cursor).rfind('\n') + 1;
  const std::string_view before = text.substr(line, cursor - line);
  if (contains(before, "#")) return token_in_comment(text, line, cursor);
  std::vector<std::string_view> keys = keys_above(text, line, cursor);
  std::size_t from = line;
  for (const Regex::Groups& key : key_pattern().search_all(before)) {
    keys.push_back(key[1]);
    from = key[0].data() + key[0].size() - text.data();
  }
  const Span scalar = scalar_at(text, from, cursor);
  const auto packages = std::ranges::find(keys, "packages");
  if (packages == keys.end()) {
    const bool holds_specs = contains(keys, "specs") || contains(keys, "toolchains") ||
                             (contains(keys, "definitions") && keys.back() != "when");
    return holds_specs ? token_in_spec(text, scalar, cursor, {Token::Kind::Package}) : Token();
  }
  const std::vector<std::string_view> below(packages + 1, keys.end());
  if (below.empty()) return {Token::Kind::Package, word_at(text, cursor, "-")};
  const std::string owner(below.front());
  if (below.size() == 1) return {};
  if (below[1] == "version") return {Token::Kind::Version, scalar, owner};
  if (below[1] == "providers") {
    const std::string provided(below.size() > 2 ? below.back() : "");
    return token_in_spec(text, scalar, cursor, {Token::Kind::Package, {}, provided});
  }
  if (below[1] == "externals" && below.back() == "spec")
    return token_in_spec(text, scalar, cursor, {Token::Kind::Package});
  if (!is_one_of(below[1], {"require", "prefer", "conflict", "variants"}) ||
      below.back() == "message")
    return {};
  // A word at the start is a provider's name if the owner is a virtual, and otherwise a variant.
  // Only the index knows which, so Focus corrects the kind later.
  const std::string_view first =
      text.substr(scalar.begin, word_at(text, scalar.begin, "-").end + 1 - scalar.begin);
  const bool may_be_named =
      is_word_char(first.empty() ? ' ' : first.front()) && !first.ends_with('=');
  return token_in_spec(text, scalar, cursor,
                       {may_be_named ? Token::Kind::Package : Token::Kind::Setting, {}, owner});
}

}  // namespace spacklint::server
