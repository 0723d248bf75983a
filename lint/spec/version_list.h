#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lint/spec/version.h"

namespace spacklint {

/// One item of a version list: the keys from `low` up to, and without, `high`.
struct VersionRange {
  std::string low;
  std::string high;
  /// Written `=1.2`: the one version whose key is `low`.
  bool exact = false;

  static VersionRange everything();
  static VersionRange exactly(const Version& version);
  /// Reads `1.2`, `=1.2`, `1.2:`, `:1.2` or `1.2:1.4`. Nothing if a bound is no version.
  static std::optional<VersionRange> parse(std::string_view text);

  /// Bounds in the wrong order, which Spack rejects. Adjacent ones, as in `1.3:1.2`, are only
  /// empty.
  bool is_reversed() const { return high < low; }
  bool is_empty() const { return high <= low; }
  bool contains_key(std::string_view key) const { return low <= key && key < high; }
  bool operator==(const VersionRange&) const = default;
};

/// What follows `@`: a union of ranges. The default list holds every version.
class VersionList {
 public:
  VersionList() = default;
  /// `git` says that a git ref was among the items.
  explicit VersionList(std::vector<VersionRange> ranges, bool git = false);
  /// Nothing if `text` is not a valid list.
  static std::optional<VersionList> parse(std::string_view text);

  /// Whether any `@` was written at all.
  bool is_constrained() const { return constrained_; }
  bool matches_everything() const;
  bool matches_nothing() const { return is_empty_; }
  /// With a git ref, the ranges do not tell which versions the list holds.
  bool has_git_ref() const { return git_; }

  bool contains(const Version& version) const { return contains_key(version.key()); }
  bool contains_key(std::string_view key) const {
    for (const VersionRange& range : ranges_) {
      if (range.contains_key(key)) return true;
    }
    return !constrained_;
  }
  bool satisfies(const VersionList& other) const;
  bool intersects(const VersionList& other) const;
  VersionList intersection(const VersionList& other) const;

  /// Sorted, with those that touch merged.
  const std::vector<VersionRange>& ranges() const { return constrained_ ? ranges_ : every_range(); }

 private:
  static const std::vector<VersionRange>& every_range();

  std::vector<VersionRange> ranges_;
  bool is_empty_ = false;
  bool constrained_ = false;
  bool git_ = false;
};

}  // namespace spacklint
