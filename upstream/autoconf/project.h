#pragma once

#include "upstream/autoconf/shell.h"
#include "upstream/metadata/settings.h"

namespace spacklint::upstream::autoconf {

/// The configure.ac of a source tree, expanded and parsed once.
class Project {
 public:
  Project(const Files& files, std::string_view folder);

  /// Follows the configure script on Linux, as far as its conditions can be decided. The settings
  /// are by shell variable, such as `with_zlib`.
  Metadata configure(const Settings& settings) const;

 private:
  friend class Shell;

  /// Of the configure.ac.
  std::string path_;
  Expansion expansion_;
  Script script_;
  /// The languages in which the tree has sources, other than for tests and examples.
  Paths languages_;
  /// What holds under any settings.
  Metadata fixed_;
};

}  // namespace spacklint::upstream::autoconf
