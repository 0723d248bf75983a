#pragma once

#include <memory>

#include "upstream/cmake/variables.h"

namespace spacklint::upstream::cmake {

/// An argument with its variables put in.
struct Word {
  std::string text;
  bool is_quoted = false;
  /// As for a Variable.
  int search = kNoSearch;

  /// Whether it may be any number of words, so that no later one has a known place.
  bool is_spread() const {
    return !is_quoted && text.find_first_not_of(kHole) == std::string::npos;
  }
};
using Words = std::span<const Word>;

/// What replaces the parameters in the text of a macro's body.
struct MacroCall {
  std::map<std::string, std::string, std::less<>> values;
  /// `${ARGV5}` and its kin are unknown if they are not among those.
  bool is_open = false;
  /// That of the macro in whose body this one was defined.
  std::shared_ptr<const MacroCall> outer;
};

/// A list that is not quoted becomes several words. `macro` may be null.
std::vector<Word> expand(Variables& variables, std::span<const Argument> arguments,
                         const MacroCall* macro);

std::string joined(Words words, std::string_view glue = ";");
/// The variable that `set` makes of them.
Variable variable_of(Words words);
/// The number of the first word that is `keyword`, or else the count of words.
std::size_t place_of(Words words, std::string_view keyword);
inline bool has_word(Words words, std::string_view keyword) {
  return place_of(words, keyword) < words.size();
}
/// Empty if there is no such word.
const std::string& word_at(Words words, std::size_t place);
inline const std::string& word_after(Words words, std::string_view keyword) {
  return word_at(words, place_of(words, keyword) + 1);
}
/// Those after `keyword`, up to the next that looks like a keyword.
Words words_after(Words words, std::string_view keyword);

}  // namespace spacklint::upstream::cmake
