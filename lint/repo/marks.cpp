#include "lint/repo/marks.h"

#include <utility>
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

/// Whether `rest` could follow a name in Python code, where only punctuation or a keyword can. This
/// tells code from prose.
bool may_follow_a_name(std::string_view rest) {
  rest = without_blanks(rest);
  const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_char));
  return word.empty() ? !rest.starts_with('.')
                      : is_one_of(word, {"as", "if", "else", "for", "or", "and"});
}

/// Whether `rest` starts like ` = "some-name"`, and `text` has the class that Spack names after it.
/// `heading` is the start of the class statement, such as "class Py".
bool names_the_class(std::string_view rest, std::string_view text, std::string heading) {
  static constexpr auto is_of_name = WordCharactersAnd(".-");
  if (!rest.starts_with(" = \"")) return false;
  std::size_t i = 4;
  for (; i < rest.size() && is_of_name(rest[i]); ++i) {
    if (is_letter(rest[i]) || is_digit(rest[i]))
      heading +=
          is_letter(rest[i - 1]) || is_digit(rest[i - 1]) ? to_lower(rest[i]) : to_upper(rest[i]);
  }
  return rest.substr(i, 1).find_first_of("/\"") == 0 && contains(text, heading + '(');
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
    // A module's name before a backtick is in a docstring, and so is not an import.
    if (end != rest.end() && *end == '`') return false;
    return rest.starts_with(".pkg") ||
           (rest.starts_with("_repo") && !rest.starts_with("_repo.builtin.build_systems"));
  });
  const auto is_assigned = [](std::string_view rest) {
    return without_blanks(rest).substr(0, 1).find_first_of("=:") == 0;
  };
  for (const std::string_view word : {"libraries", "executables"})
    mark_if(kMayHaveAlias, word, is_assigned);
  bool has_index_name = false;
  for (const std::string_view word : {"pypi", "cran", "bioc"}) {
    mark_if(kMayHaveAlias, word, [&](std::string_view rest) {
      // The file is searched for its class only once. Any further assignment sets the mark.
      return is_assigned(rest) &&
             (std::exchange(has_index_name, true) ||
              !names_the_class(rest, text, word == "pypi" ? "class Py" : "class R"));
    });
  }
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
