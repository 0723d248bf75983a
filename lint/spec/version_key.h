#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace spacklint {

/// A place in the order of versions. Nearly every one fits a number, and compares as quickly.
class VersionKey {
 public:
  /// The place below every version.
  VersionKey() = default;
  /// Keys sort as their `bytes` do. No key's bytes may be another's with zeros added.
  explicit VersionKey(std::string_view bytes);

  static VersionKey above_all() {
    VersionKey key;
    key.head_ = UINT64_MAX;
    return key;
  }

  /// A place between this one and every version above it.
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

  /// The first eight bytes.
  std::uint64_t head_ = 0;
  /// The rest, if there is any. Equal ones are one object, which lives as long as the program.
  const std::string* tail_ = nullptr;
};

}  // namespace spacklint
