#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace spacklint {

/// A sort key for versions and for the bounds of ranges. Nearly every key fits in 64 bits, and is
/// compared as one integer.
class VersionKey {
 public:
  /// The key that sorts below every version.
  VersionKey() = default;
  /// Keys sort as their `bytes` do. No key's bytes may be another's with zeros added.
  explicit VersionKey(std::string_view bytes);

  static VersionKey above_all() {
    VersionKey key;
    key.head_ = UINT64_MAX;
    return key;
  }

  /// A key that sorts above this one, and below every higher version.
  VersionKey just_above() const;

  /// The bytes from which the constructor makes this key again.
  std::string bytes() const;

  bool operator==(const VersionKey&) const = default;
  std::strong_ordering operator<=>(const VersionKey& other) const {
    if (head_ != other.head_ || tail_ == other.tail_) return head_ <=> other.head_;
    return tail() <=> other.tail();
  }

 private:
  std::string_view tail() const { return tail_ != nullptr ? *tail_ : std::string_view(); }

  /// The key's first eight bytes, as a big-endian number.
  std::uint64_t head_ = 0;
  /// The key's bytes after the first eight, or null if it has no more. Equal tails are interned as
  /// one string, which lives as long as the program.
  const std::string* tail_ = nullptr;
};

}  // namespace spacklint
