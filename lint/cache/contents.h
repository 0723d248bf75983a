#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint {

/// One look at the files.
struct Observation {
  /// A letter for its kind, and the paths.
  std::string_view question;
  /// A hash of what was seen; never 0.
  std::uint64_t answer = 0;
  /// The stamp of the file or folder when it was read.
  std::uint64_t stamp = 0;
  /// Whatever else makes looking again quicker.
  std::string_view notes;
};

/// The result for one recipe.
struct CacheEntry {
  std::string_view key;
  /// The numbers of the observations that it rests on, as `encode_numbers` gives them.
  std::string_view basis;
  std::string_view result;
};

/// What a cache file holds. It points into bytes that it does not own.
struct CacheContents {
  std::vector<Observation> observations;
  std::vector<CacheEntry> entries;

  std::string encode() const;
  /// Throws DamagedCache.
  static CacheContents decode(std::string_view bytes);
};

/// `numbers` must be sorted.
std::string encode_numbers(std::span<const std::uint32_t> numbers);
/// Throws DamagedCache unless each is below `limit`.
std::vector<std::uint32_t> decode_numbers(std::string_view bytes, std::size_t limit);

/// A quick hash, never 0, that holds only within one build of the program.
std::uint64_t quick_hash(std::string_view bytes);

}  // namespace spacklint
