#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

/// Small string helpers. Character classes are ASCII, whatever the locale.
namespace spacklint {

// The character tests are lambdas and not functions, so that an algorithm that is given one can
// inline it.
inline constexpr auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
inline constexpr auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
inline constexpr auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
inline constexpr auto is_letter = [](char c) { return is_upper(c) || is_lower(c); };
inline constexpr auto is_word_char = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
inline constexpr auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
inline constexpr auto is_hex_digit = [](char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
};

/// A predicate, backed by a look-up table, that accepts letters, digits, `_` and the characters
/// that its constructor is given.
class WordCharactersAnd {
 public:
  explicit constexpr WordCharactersAnd(std::string_view others) {
    for (std::size_t c = 0; c < table_.size(); ++c) table_[c] = is_word_char(static_cast<char>(c));
    for (const unsigned char other : others) table_[other] = true;
  }

  constexpr bool operator()(char c) const { return table_[static_cast<unsigned char>(c)]; }

 private:
  std::array<bool, 256> table_{};
};

bool is_ascii(std::string_view text);
bool is_hexadecimal(std::string_view text, bool allows_upper_case = true);

constexpr bool contains(std::string_view text, std::string_view part) {
  return (part.size() == 1 ? text.find(part[0]) : text.find(part)) != std::string_view::npos;
}

/// Does what `text.find(part, from)` does, but is faster on long texts.
std::size_t search_file(std::string_view text, std::string_view part, std::size_t from = 0);

/// Whether `text` equals one of `choices`. The loop is unrolled, so that each string literal among
/// them costs only a comparison or two.
[[gnu::always_inline]] constexpr bool is_one_of(std::string_view text,
                                                std::initializer_list<std::string_view> choices) {
#pragma GCC unroll 32
  for (const std::string_view choice : choices) {
    if (text.size() == choice.size() &&
        std::string_view::traits_type::compare(text.data(), choice.data(), choice.size()) == 0)
      return true;
  }
  return false;
}

/// Whether `range` has an element equal to `value`.
template <typename Range, typename T>
requires(!std::is_convertible_v<Range, std::string_view>) bool contains(const Range& range,
                                                                        const T& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

/// Sorts `items`, and removes duplicates.
template <typename T>
void sort_unique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c; }
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The runs of characters between white space.
std::vector<std::string_view> split_words(std::string_view text);

/// How often `word` stands in `text` as a whole word.
std::size_t count_word(std::string_view text, std::string_view word);

/// A count with its noun, in the plural where needed: "1 recipe", "2 recipes".
std::string count_of(std::size_t count, std::string_view noun);

/// The first three of `names`, joined by commas, and followed by "..." if there are more.
template <typename Names>
std::string some_of(const Names& names) {
  constexpr std::size_t kShown = 3;
  std::string text;
  std::size_t shown = 0;
  for (const auto& name : names) {
    if (shown++ == kShown) return text + ", ...";
    (text += shown > 1 ? ", " : "") += name;
  }
  return text;
}

/// A 64-bit hash that is the same on every machine and in every release (FNV-1a).
std::uint64_t stable_hash(std::string_view text);

}  // namespace spacklint
