#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint {

/// One version, ordered as Spack orders them. Separators and leading zeros do not count.
class Version {
 public:
  /// A number or a word, and the separators written after it.
  struct Component {
    std::string_view text;
    std::string_view separator;
  };

  /// Nothing if `text` has a character that no version may have.
  static std::optional<Version> parse(std::string_view text);
  static bool is_valid(std::string_view text);

  const std::string& text() const { return text_; }
  /// The components before any pre-release suffix. They point into this object.
  std::vector<Component> release() const;

  bool is_prerelease() const { return is_prerelease_; }
  /// Whether a component is one of the names above every number, such as `develop`.
  bool is_branch_like() const { return is_branch_like_; }
  /// Whether it names a git ref or commit, whose place in the order only git knows.
  bool is_git() const { return is_git_; }

  /// Bytes that sort as the versions do.
  const std::string& key() const { return key_; }
  /// The key just above every version that `@text` holds.
  std::string key_past_prefix() const;

  bool operator==(const Version& other) const { return key_ == other.key_; }
  std::strong_ordering operator<=>(const Version& other) const { return key_ <=> other.key_; }

 private:
  std::string text_;
  std::string key_;
  bool is_git_ = false;
  bool is_prerelease_ = false;
  bool is_branch_like_ = false;
};

}  // namespace spacklint
