#pragma once

#include <memory>

#include "upstream/cmake/variables.h"

namespace spacklint::upstream::cmake {

/// A command's argument after its variable references have been expanded.
struct Word {
  std::string text;
  bool is_quoted = false;
  /// Unless this is `kNoSearch`, the word is true exactly if the search with this number succeeded.
  int search = kNoSearch;

  /// Whether this word is unquoted and wholly unknown. It may then expand to any number of words,
  /// so the positions of later words are unknown.
  bool is_spread() const {
    return !is_quoted && text.find_first_not_of(kHole) == std::string::npos;
  }
};
using Words = std::span<const Word>;

/// What replaces the parameters in the text of a macro's body.
struct MacroCall {
  std::map<std::string, std::string, std::less<>> values;
  /// Whether the macro's number of arguments is unknown. A reference such as `${ARGV5}` that
  /// `values` lacks is then unknown too.
  bool is_open = false;
  /// The call of the macro in whose body this macro was defined, if any.
  std::shared_ptr<const MacroCall> outer;
};

/// Expands the variable references in a command's arguments. An unquoted list becomes several
/// words. `macro` is null outside a macro's body.
std::vector<Word> expand(Variables& variables, std::span<const Argument> arguments,
                         const MacroCall* macro);

std::string joined(Words words, std::string_view glue = ";");
/// The value that CMake's `set` gives a variable for these words.
Variable variable_of(Words words);
/// The index of the first word that equals `keyword`, or the number of words if none does.
std::size_t place_of(Words words, std::string_view keyword);
inline bool has_word(Words words, std::string_view keyword) {
  return place_of(words, keyword) < words.size();
}
/// The text of the word at index `place`, or an empty string if there is no such word.
const std::string& word_at(Words words, std::size_t place);
inline const std::string& word_after(Words words, std::string_view keyword) {
  return word_at(words, place_of(words, keyword) + 1);
}
/// The words after `keyword`, up to the next word that looks like a keyword.
Words words_after(Words words, std::string_view keyword);

}  // namespace spacklint::upstream::cmake
