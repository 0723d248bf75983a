#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lint/spec/version_key.h"

namespace spacklint {

/// One version, ordered as Spack orders them. Separators and leading zeros do not count.
class Version {
 public:
  /// A number or a word, and the separators written after it.
  struct Component {
    std::string_view text;
    std::string_view separator;
  };

  /// Parses a version. Returns nothing if `text` is too long, or has a character that no version
  /// may have.
  static std::optional<Version> parse(std::string_view text);
  static bool is_valid(std::string_view text);

  const std::string& text() const { return text_; }
  /// The components before any pre-release suffix. They point into this object.
  std::vector<Component> release() const;

  bool is_prerelease() const { return is_prerelease_; }
  /// Whether a component is one of the names that sort above every number, such as `develop`.
  bool is_branch_like() const { return is_branch_like_; }
  /// Whether the version names a git ref or commit, whose place in the order only git knows.
  bool is_git() const { return is_git_; }

  const VersionKey& key() const { return key_; }
  /// A value that is equal for two versions exactly if Spack takes them for the same version.
  std::pair<VersionKey, std::string_view> identity() const {
    return {is_git_ ? VersionKey() : key_, is_git_ ? std::string_view(text_) : ""};
  }
  /// The exclusive upper bound of the versions that have this one as a prefix, which are those that
  /// `@1.2` matches for 1.2.
  VersionKey key_past_prefix() const { return key_past_prefix(text_); }
  /// The exclusive upper bound of the versions that the spec `@text` matches.
  static VersionKey key_past_prefix(std::string_view text);

  bool operator==(const Version& other) const { return key_ == other.key_; }
  std::strong_ordering operator<=>(const Version& other) const { return key_ <=> other.key_; }

 private:
  std::string text_;
  VersionKey key_;
  bool is_git_ = false;
  bool is_prerelease_ = false;
  bool is_branch_like_ = false;
};

}  // namespace spacklint
