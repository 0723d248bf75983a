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
  /// Nothing if `name` does not spell the version.
  static std::optional<NamePattern> of(std::string_view name, const Version& version);

  /// The version that another name has in that place, with the recipe's signs; empty if there is
  /// none.
  std::string version_in(std::string_view name) const;
  /// Whether the rest of the name seems to differ from release to release, as a time of day does.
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

  /// An index lists only releases, so only the ending of such a version counts.
  Maturity judge(std::string_view version, bool is_from_an_index) const;
  /// Makes the numbers of a version known that has been listed, whatever it is.
  void notice(std::string_view version);
  /// Whether the recipe has the version, with more or fewer zeros at its end.
  bool is_declared(std::string_view version) const;
  /// The version without the zeros before its numbers, unless the recipe writes those too.
  std::string as_in_the_recipe(std::string_view version) const;

 private:
  std::set<std::string, std::less<>> declared_;
  /// What follows the numbers, with `9` for each run of digits and `a` for a single letter.
  std::set<std::string> endings_ = {""};
  std::set<char> separators_ = {'.'};
  /// The starts of versions after which a number between 60 and 89 has been seen.
  std::set<std::string, std::less<>> long_series_;
  std::size_t fewest_numbers_ = SIZE_MAX;
  /// How many digits the first number of the newest version has.
  std::size_t first_digits_ = 0;
  bool pads_numbers_ = false;
  /// The versions that have been seen, by their first number.
  std::map<long, std::set<std::string>> by_major_;
};

}  // namespace spacklint::fetch
