#include "lint/repo/text_search.h"

#include <cstring>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

bool continues_a_name(char c) { return is_word_char(c) || c == '-'; }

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

}  // namespace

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
