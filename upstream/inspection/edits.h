#pragma once

#include "lint/base/regex.h"
#include "upstream/recipe/build_steps.h"
#include "upstream/recipe/patches.h"

namespace spacklint::upstream {

/// The lines of the sources that a recipe may change in a way that was not followed: in only some
/// configurations, or with a text that is not known. What such a line asks for is not certain.
class DoubtfulLines {
 public:
  void add(const FileFilter& filter);
  /// Marks the lines that the patch removes as doubtful.
  void add(const Patch& patch);
  /// Returns `metadata` with the needs that come from doubtful lines marked as uncertain.
  Metadata applied_to(Metadata metadata, const Files& files) const;

  bool has(const Files& files, const Line& line) const;
  bool empty() const { return filters_.empty() && removed_.empty(); }

 private:
  std::vector<std::pair<const FileFilter*, std::optional<Regex>>> filters_;
  /// The lines that patches may remove, by the file's path, without the white space at their ends.
  std::map<std::string, Paths, std::less<>> removed_;
};

/// The files that the recipe's patches and filters may read or write, which a tree has to keep.
Paths paths_edited_by(const Recipe& recipe, const std::vector<Patch>& patches);

/// The filter's pattern; nothing if that is not known, or PCRE2 does not take it.
std::optional<Regex> pattern_of(const FileFilter& filter);

/// What `filter_file` makes of a text; nothing if that cannot be worked out within the limits.
std::optional<std::string> filtered(const FileFilter& filter, std::string_view text);

}  // namespace spacklint::upstream
