#include "lint/repo/marks.h"

#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint {
namespace {

/// Whether `test` holds for the text after some occurrence of `word`.
template <typename Test>
bool is_followed_by(std::string_view text, std::string_view word, Test test) {
  for (std::size_t at = 0; (at = search_file(text, word, at)) != std::string_view::npos;) {
    if (test(text.substr(at += word.size()))) return true;
  }
  return false;
}

std::string_view without_blanks(std::string_view text, std::string_view blanks = " \t\f") {
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

/// In code, only a sign or a keyword can follow a name on its line.
bool may_follow_a_name(std::string_view rest) {
  rest = without_blanks(rest);
  const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_char));
  return word.empty() ? !rest.starts_with('.')
                      : is_one_of(word, {"as", "if", "else", "for", "or", "and"});
}

}  // namespace

std::uint8_t marks_of(std::string_view text) {
  std::uint8_t marks = 0;
  const auto mark_if = [&](Mark mark, std::string_view word, auto test) {
    if (is_followed_by(text, word, test)) marks |= mark;
  };
  const auto next_of = [](std::string_view rest) { return without_blanks(rest, " \t\f\r\n\\"); };
  mark_if(kMayProvide, "provides", may_follow_a_name);
  mark_if(kMayInject, "module", [&](std::string_view rest) {
    return next_of(rest).substr(0, 1).find_first_of(".,#)") == 0;
  });
  mark_if(kImportsFromAfar, "spack", [](std::string_view rest) {
    static constexpr auto is_of_dotted_name = WordCharactersAnd(".");
    const auto* end = std::ranges::find_if_not(rest, std::cref(is_of_dotted_name));
    // Docstrings put a module's name in backticks, which code cannot have.
    if (end != rest.end() && *end == '`') return false;
    return rest.starts_with(".pkg") ||
           (rest.starts_with("_repo") && !rest.starts_with("_repo.builtin.build_systems"));
  });
  is_followed_by(text, "from", [&](std::string_view rest) {
    if (next_of(rest).starts_with('.'))
      marks |= next_of(rest).starts_with("..") ? kImportsFromAfar : kImportsNeighbour;
    return false;
  });
  return marks;
}

std::vector<std::string_view> seemingly_provided(std::string_view text) {
  static const Regex kCall(R"(\bprovides\s*(\([^)]*))");
  static const Regex kName(R"([(,]\s*(?:#.*\s*)*f?["']([\w-]*\w)["'@ ])");
  std::vector<std::string_view> names;
  for (const Regex::Groups& call : kCall.search_all(text)) {
    for (const Regex::Groups& name : kName.search_all(call[1])) names.push_back(name[1]);
  }
  return names;
}

}  // namespace spacklint
