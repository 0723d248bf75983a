#include "lint/repo/text_search.h"

#include <algorithm>
#include <cstring>
#include <functional>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

constexpr auto continues_a_name = WordCharactersAnd("-");

/// Whether a word may start a spec at `at`: in a string, and not within a name or a path.
bool may_start_spec(std::string_view text, std::size_t at) {
  if (at == 0 || continues_a_name(text[at - 1]) || contains("/.+~", text.substr(at - 1, 1)))
    return false;
  const std::size_t line = text.rfind('\n', at) + 1;
  const std::string_view before = text.substr(line, at - line);
  return std::ranges::count(before, '"') % 2 == 1 || std::ranges::count(before, '\'') % 2 == 1;
}

/// Whether `rest`, which follows a part of a name, is filled in at run time.
bool is_completed_later(std::string_view rest, bool after_hyphen) {
  return rest.starts_with('{') || rest.starts_with("%s") ||
         (after_hyphen && (rest.starts_with('"') || rest.starts_with('\'')));
}

/// The string literal whose opening quote starts `text`, or as much of it as is there.
std::string_view leading_literal(std::string_view text) {
  const bool is_triple = text.starts_with(R"(""")") || text.starts_with("'''");
  const std::string_view quote = text.substr(0, is_triple ? 3 : 1);
  for (std::size_t at = quote.size(); (at = text.find(quote[0], at)) != std::string_view::npos;
       ++at) {
    const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
    if (backslashes % 2 == 0 && text.substr(at).starts_with(quote))
      return text.substr(0, at + quote.size());
  }
  return text;
}

}  // namespace

std::string bare_code(std::string_view text) {
  static constexpr auto is_plain = WordCharactersAnd(".,=:+-*/%<>@");
  std::string code;
  code.reserve(text.size());
  int depth = 0;
  bool follows_gap = false;
  while (!text.empty()) {
    const char c = text[0];
    std::size_t length = 1;
    if (c == '#') {
      length = std::min(text.find('\n'), text.size());
    } else if (is_space(c)) {
      length = std::ranges::find_if_not(text, is_space) - text.begin();
      if (depth > 0) follows_gap = true;
      if (depth <= 0) code += text.substr(0, length);
    } else if (c == '"' || c == '\'') {
      length = leading_literal(text).size();
      code += text.substr(0, length);
    } else {
      if (follows_gap && is_word_char(c) && is_word_char(code.back())) code += ' ';
      follows_gap = false;
      if (c == '(' || c == '[' || c == '{') ++depth;
      if (c == ')' || c == ']' || c == '}') --depth;
      while (length < text.size() && is_plain(text[length])) ++length;
      code += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return code;
}

std::string_view leading_name(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, std::cref(continues_a_name)) - text.begin());
}

std::vector<std::string_view> written_dependencies(std::string_view text) {
  constexpr std::string_view kCall = "depends_on(";
  std::vector<std::string_view> names;
  for (std::size_t at = 0; (at = search_file(text, kCall, at)) != std::string_view::npos;) {
    std::string_view argument = trim(text.substr(at += kCall.size()));
    if (argument.starts_with('f')) argument.remove_prefix(1);
    if (argument.starts_with('"') || argument.starts_with('\''))
      names.push_back(leading_name(argument.substr(1)));
  }
  return names;
}

bool mentions_package(std::string_view text, std::string_view package) {
  const std::size_t hyphen = package.find('-');
  const std::string_view start =
      hyphen == std::string_view::npos ? package : package.substr(0, hyphen + 1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const void* found = ::memmem(&text[at], text.size() - at, start.data(), start.size());
    if (found == nullptr) return false;
    at = static_cast<const char*>(found) - text.data();
    const std::string_view word = text.substr(at);
    const std::size_t shared = std::ranges::mismatch(word, package).in1 - word.begin();
    const std::string_view rest = word.substr(shared);
    const bool fits = shared == package.size() ? rest.empty() || !continues_a_name(rest[0])
                                               : is_completed_later(rest, word[shared - 1] == '-');
    if (fits && may_start_spec(text, at)) return true;
  }
  return false;
}

}  // namespace spacklint
