#include "lint/base/strings.h"

#include <fmt/format.h>

#include <array>
#include <cstring>

namespace spacklint {

bool is_ascii(std::string_view text) {
  std::uint64_t bits = 0;
  for (std::uint64_t word = 0; text.size() >= sizeof(word); text.remove_prefix(sizeof(word))) {
    std::memcpy(&word, text.data(), sizeof(word));
    bits |= word;
  }
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return (bits & 0x8080808080808080U) == 0;
}

bool is_hexadecimal(std::string_view text) {
  // By a table, since the digits and letters of a digest come at random and would defeat a branch.
  static constexpr auto kIsDigit = [] {
    std::array<bool, 256> table{};
    for (std::size_t c = 0; c < table.size(); ++c) table[c] = is_hex_digit(static_cast<char>(c));
    return table;
  }();
  return std::ranges::all_of(text, [](unsigned char c) { return kIsDigit[c]; });
}

std::size_t search_file(std::string_view text, std::string_view part, std::size_t from) {
  // Few places have both the first and the last character, and sixteen are tried at once.
  using Chunk = char __attribute__((vector_size(16)));
  const auto chunk_at = [&](std::size_t at) {
    Chunk chunk;
    std::memcpy(&chunk, text.data() + at, sizeof(chunk));
    return chunk;
  };
  std::size_t at = from;
  for (; !part.empty() && at + part.size() + sizeof(Chunk) <= text.size(); at += sizeof(Chunk)) {
    const auto hits =
        (chunk_at(at) == part.front()) & (chunk_at(at + part.size() - 1) == part.back());
    std::array<std::uint64_t, 2> halves{};
    std::memcpy(halves.data(), &hits, sizeof(hits));
    if ((halves[0] | halves[1]) == 0) continue;
    const std::size_t found = text.substr(at, sizeof(Chunk) + part.size() - 1).find(part);
    if (found != std::string_view::npos) return at + found;
  }
  return text.find(part, at);
}

std::string to_lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string to_upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return result;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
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
