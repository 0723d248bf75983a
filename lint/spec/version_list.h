#pragma once

#include <optional>
#include <string_view>

#include "lint/base/small_vector.h"
#include "lint/spec/version.h"

namespace spacklint {

/// One item of a version list: the versions whose keys are from `low` up to but not including
/// `high`.
struct VersionRange {
  VersionKey low;
  VersionKey high;
  /// Whether the range is one exact version, as in `=1.2`. That version's key is `low`.
  bool exact = false;

  static VersionRange everything() { return {{}, VersionKey::above_all()}; }
  static VersionRange exactly(const Version& version);
  /// Parses `1.2`, `=1.2`, `1.2:`, `:1.2` or `1.2:1.4`. Returns nothing if a bound is not a valid
  /// version.
  static std::optional<VersionRange> parse(std::string_view text);

  /// Whether the bounds are in the wrong order, which Spack rejects. Adjacent bounds, as in
  /// `1.3:1.2`, count as an empty range and not as reversed.
  bool is_reversed() const { return high < low; }
  bool is_empty() const { return high <= low; }
  bool contains_key(const VersionKey& key) const { return low <= key && key < high; }
  bool operator==(const VersionRange&) const = default;
};

/// The versions after a spec's `@`, as a union of ranges. A default-constructed list holds every
/// version.
class VersionList {
 public:
  using Ranges = SmallVector<VersionRange, 1>;

  VersionList() = default;
  /// `git` says that a git ref was among the items.
  explicit VersionList(Ranges ranges, bool git = false);
  /// Parses ranges that are separated by commas. Returns nothing if `text` is not a valid list.
  static std::optional<VersionList> parse(std::string_view text);

  /// Whether any `@` was written at all.
  bool is_constrained() const { return constrained_; }
  bool matches_everything() const;
  bool matches_nothing() const { return is_empty_; }
  /// Whether the list was made from several ranges, even if those were then merged into one.
  bool was_listed() const { return was_listed_; }
  /// Whether an item is a git ref. If so, the ranges do not tell which versions the list holds.
  bool has_git_ref() const { return git_; }

  bool contains(const Version& version) const { return contains_key(version.key()); }
  bool contains_key(const VersionKey& key) const {
    for (const VersionRange& range : ranges_) {
      if (range.contains_key(key)) return true;
    }
    return false;
  }
  bool satisfies(const VersionList& other) const;
  bool intersects(const VersionList& other) const;
  VersionList intersection(const VersionList& other) const;

  /// The list's ranges in rising order. Ranges that overlap or touch are merged.
  const Ranges& ranges() const { return ranges_; }

 private:
  Ranges ranges_ = {VersionRange::everything()};
  bool is_empty_ = false;
  bool constrained_ = false;
  bool git_ = false;
  bool was_listed_ = false;
};

}  // namespace spacklint
