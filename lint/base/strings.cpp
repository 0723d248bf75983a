#include "lint/base/strings.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

namespace spacklint {

bool is_ascii(std::string_view text) {
  return (std::reduce(text.begin(), text.end(), 0, std::bit_or()) & 0x80) == 0;
}

bool is_hexadecimal(std::string_view text, bool allows_upper_case) {
  return std::ranges::all_of(
      text, [&](char c) { return is_hex_digit(c) && (allows_upper_case || !is_upper(c)); });
}

std::size_t search_file(std::string_view text, std::string_view part, std::size_t from) {
  using Block = char __attribute__((vector_size(16)));
  if (from > text.size() || part.empty()) return text.find(part, from);
  const auto block_at = [&](std::size_t at) {
    Block block;
    std::memcpy(&block, text.data() + at, sizeof block);
    return block;
  };
  // A block of places is passed over at once if none has the first, the middle and the last byte
  // of `part`. That is several times as fast as glibc's `memmem`.
  const std::size_t last = part.size() - 1;
  for (; from + last + sizeof(Block) <= text.size(); from += sizeof(Block)) {
    const auto has = [&](std::size_t i) { return block_at(from + i) == part[i]; };
    const auto fits = has(0) & has(last / 2) & has(last);
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(fits);
    if ((halves[0] | halves[1]) == 0) continue;
    for (std::size_t i = 0; i < sizeof(Block); ++i) {
      if (fits[i] != 0 && text.substr(from + i).starts_with(part)) return from + i;
    }
  }
  return text.find(part, from);
}

std::string to_lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = to_lower(c);
  return result;
}

std::string to_upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = to_upper(c);
  return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  if (from.size() == 1 && to.size() == 1) {
    std::string result(text);
    std::ranges::replace(result, from[0], to[0]);
    return result;
  }
  std::string result;
  for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.push_back(
        text.substr(0, std::find_if(text.begin(), text.end(), is_space) - text.begin()));
  }
  return words;
}

std::size_t count_word(std::string_view text, std::string_view word) {
  std::size_t count = 0;
  for (std::size_t at = text.find(word); at != std::string_view::npos;
       at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word_char(text[at - 1])) &&
        (end >= text.size() || !is_word_char(text[end])))
      ++count;
  }
  return count;
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
  return hash;
}

}  // namespace spacklint
