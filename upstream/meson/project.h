#pragma once

#include "upstream/meson/syntax.h"
#include "upstream/metadata/need.h"
#include "upstream/metadata/settings.h"

namespace spacklint::upstream::meson {

/// The Meson files of a source tree, each parsed once.
class Project {
 public:
  /// `folder` is the source folder that Meson is given, with the top meson.build.
  Project(const Files& tree, std::string folder) : files(tree), root(std::move(folder)) {}

  const Files& files;
  const std::string root;

  const Script& script(const std::string& path);
  /// Interprets the project as `meson setup` would on Linux, as far as its conditions can be
  /// decided, and returns its needs.
  Metadata set_up(const Settings& settings);

 private:
  static constexpr std::size_t kMostTokens = 1'000'000;

  /// The parsed files, keyed by the address of their text, since many symbolic links may lead to
  /// one file.
  std::map<const std::string*, Script> scripts_;
  std::size_t room_ = kMostTokens;
};

}  // namespace spacklint::upstream::meson
