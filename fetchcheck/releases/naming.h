#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include <map>
#include "lint/recipe/facts.h"

namespace spacklint::fetch {

/// How a project names the tag or the file of a version.
class NamePattern {
 public:
  /// Derives the pattern from the tag or file name of a known version. Returns nothing if `name`
  /// does not contain that version.
  static std::optional<NamePattern> of(std::string_view name, const Version& version);

  /// The version in another name of this pattern, with dots between its numbers as in the recipe.
  /// Empty if the name does not fit the pattern.
  std::string version_in(std::string_view name) const;
  /// Whether the part of the name after the version seems to differ from release to release, as a
  /// timestamp does.
  bool varies() const;

 private:
  std::string prefix_;
  std::string suffix_;
  char dot_ = '.';
};

enum class Maturity : std::uint8_t { NoRelease, Prerelease, Release };

/// Tells releases from the other things that tags and files are named after, by what the versions
/// of one recipe look like.
class VersionHabits {
 public:
  explicit VersionHabits(const PackageFacts& recipe);

  /// Says whether `version` is a release, a prerelease or neither. A package index lists only real
  /// versions, so for one from an index only the text after the numbers is examined.
  Maturity judge(std::string_view version, bool is_from_an_index) const;
  /// Records the numbers of a version that upstream lists, release or not, for `judge` to compare
  /// other versions with.
  void notice(std::string_view version);
  /// Whether the recipe has the version, with more or fewer zeros at its end.
  bool is_declared(std::string_view version) const;
  /// Returns `version` without leading zeros in its numbers, unless the recipe writes such zeros
  /// too.
  std::string as_in_the_recipe(std::string_view version) const;

 private:
  std::set<std::string, std::less<>> declared_;
  /// The patterns of the text after the numbers in the recipe's versions, with `9` for each run of
  /// digits and `a` for a single letter.
  std::set<std::string> endings_ = {""};
  std::set<char> separators_ = {'.'};
  /// The version prefixes, such as `1.2.`, that have been seen with a next number from 60 to 89. In
  /// such a series, a number of 90 or more is a normal release and not a candidate.
  std::set<std::string, std::less<>> long_series_;
  std::size_t fewest_numbers_ = SIZE_MAX;
  /// How many digits the first number of the newest version has.
  std::size_t first_digits_ = 0;
  bool pads_numbers_ = false;
  /// The versions that have been seen, by their first number.
  std::map<long, std::set<std::string>> by_major_;
};

}  // namespace spacklint::fetch
