#pragma once

#include "upstream/autoconf/shell.h"
#include "upstream/metadata/settings.h"

namespace spacklint::upstream::autoconf {

/// The configure.ac of a source tree, expanded and parsed once.
class Project {
 public:
  Project(const Files& files, std::string_view folder);

  /// Interprets the configure script for Linux, as far as its conditions can be decided, and
  /// returns its needs. The keys of `settings` are shell variables, such as `with_zlib`.
  Metadata configure(const Settings& settings) const;

 private:
  friend class Shell;

  /// The path of the configure.ac.
  std::string path_;
  Expansion expansion_;
  Script script_;
  /// The languages in which the tree has sources, other than for tests and examples.
  Paths languages_;
  /// The part of the result that does not depend on the settings.
  Metadata fixed_;
};

}  // namespace spacklint::upstream::autoconf
