#include "lint/cache/contents.h"

#include <algorithm>
#include <functional>

#include "lint/base/invariant.h"
#include "lint/cache/bytes.h"

namespace spacklint {

std::string CacheContents::encode() const {
  ByteWriter out;
  out.number(observations.size());
  for (const auto& [question, answer, stamp, notes] : observations) {
    // `decode` would take the whole file for damaged.
    SPACKLINT_SLOW_ASSERT(!question.empty() && answer != 0);
    out.text(question);
    out.number(answer);
    out.number(stamp);
    out.text(notes);
  }
  out.number(entries.size());
  for (const auto& [key, basis, result] : entries) {
    for (const std::string_view part : {key, basis, result}) out.text(part);
  }
  return std::move(out.bytes);
}

CacheContents CacheContents::decode(std::string_view bytes) {
  ByteReader in{bytes};
  CacheContents contents;
  contents.observations.resize(in.count());
  for (Observation& observation : contents.observations) {
    observation = {in.text(), in.number(), in.number(), in.text()};
    if (observation.question.empty() || observation.answer == 0) throw DamagedCache();
  }
  contents.entries.resize(in.count());
  for (CacheEntry& entry : contents.entries) entry = {in.text(), in.text(), in.text()};
  return contents;
}

std::string encode_numbers(std::span<const std::uint32_t> numbers) {
  SPACKLINT_SLOW_ASSERT(std::ranges::is_sorted(numbers));
  ByteWriter out;
  std::uint32_t previous = 0;
  for (const std::uint32_t number : numbers) {
    out.number(number - previous);
    previous = number;
  }
  return std::move(out.bytes);
}

std::vector<std::uint32_t> decode_numbers(std::string_view bytes, std::size_t limit) {
  std::vector<std::uint32_t> numbers;
  numbers.reserve(bytes.size());
  std::uint32_t number = 0;
  for (ByteReader in{bytes}; !in.rest.empty(); numbers.push_back(number)) {
    number += in.number();
    if (number >= limit) throw DamagedCache();
  }
  return numbers;
}

std::uint64_t quick_hash(std::string_view bytes) {
  return std::max<std::uint64_t>(std::hash<std::string_view>()(bytes), 1);
}

}  // namespace spacklint
