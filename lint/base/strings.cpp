#include "lint/base/strings.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace spacklint {
namespace {

/// Sixteen characters that are compared at once, on any processor.
using Chunk = unsigned char __attribute__((vector_size(16)));

Chunk chunk_at(std::string_view text, std::size_t at) {
  Chunk chunk;
  std::memcpy(&chunk, text.data() + at, sizeof(chunk));
  return chunk;
}

bool is_zero(Chunk chunk) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(chunk);
  return (halves[0] | halves[1]) == 0;
}

/// The positions of the two characters of `text` that recipes have least often.
std::pair<std::size_t, std::size_t> rarest_in(std::string_view text) {
  static constexpr auto kCommonness = [] {
    constexpr std::string_view kRarestFirst = "jzqxkwv:/ygmh_u=,-)(l.fbprcidtosna\"e ";
    std::array<unsigned char, 256> ranks{};
    for (std::size_t i = 0; i < kRarestFirst.size(); ++i) ranks[kRarestFirst[i]] = i + 1;
    return ranks;
  }();
  const auto commonness = [&](std::size_t at) {
    return kCommonness[static_cast<unsigned char>(text[at])];
  };
  std::size_t rarest = 0;
  std::size_t second = text.size() - 1;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (commonness(at) < commonness(rarest)) {
      second = std::exchange(rarest, at);
    } else if (commonness(at) < commonness(second)) {
      second = at;
    }
  }
  return {rarest, second};
}

}  // namespace

bool is_ascii(std::string_view text) {
  Chunk bits{};
#pragma GCC unroll 4
  for (; text.size() >= sizeof(Chunk); text.remove_prefix(sizeof(Chunk))) bits |= chunk_at(text, 0);
  return is_zero(bits & 0x80) && std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
}

bool is_hexadecimal(std::string_view text, bool allows_upper_case) {
  const unsigned char to_lower_case = allows_upper_case ? 0x20 : 0;
  // The digits and letters of a digest come at random, and would defeat a branch for each.
  for (; text.size() >= sizeof(Chunk); text.remove_prefix(sizeof(Chunk))) {
    const Chunk chunk = chunk_at(text, 0);
    if (!is_zero(std::bit_cast<Chunk>((chunk - '0' > 9) & ((chunk | to_lower_case) - 'a' > 5))))
      return false;
  }
  return std::ranges::all_of(
      text, [&](char c) { return is_hex_digit(c) && (allows_upper_case || !is_upper(c)); });
}

std::size_t search_file(std::string_view text, std::string_view part, std::size_t from) {
  if (part.empty()) return text.find(part, from);
  // Few places have both of its two rarest characters, and a stretch of them is tried at once.
  const auto [rarest, second] = rarest_in(part);
  constexpr std::size_t kStretch = 4 * sizeof(Chunk);
  const Chunk one = Chunk{} + static_cast<unsigned char>(part[rarest]);
  const Chunk other = Chunk{} + static_cast<unsigned char>(part[second]);
  const auto hits_at = [&, rarest = rarest, second = second](std::size_t at) {
    return std::bit_cast<Chunk>((chunk_at(text, at + rarest) == one) &
                                (chunk_at(text, at + second) == other));
  };
  std::size_t at = from;
  for (; at + part.size() + kStretch <= text.size(); at += kStretch) {
    if (is_zero(hits_at(at) | hits_at(at + 16) | hits_at(at + 32) | hits_at(at + 48))) continue;
    for (std::size_t chunk = at; chunk < at + kStretch; chunk += sizeof(Chunk)) {
      if (is_zero(hits_at(chunk))) continue;
      const std::size_t found = text.substr(chunk, sizeof(Chunk) + part.size() - 1).find(part);
      if (found != std::string_view::npos) return chunk + found;
    }
  }
  return text.find(part, at);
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
