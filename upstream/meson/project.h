#pragma once

#include "upstream/meson/syntax.h"
#include "upstream/metadata/need.h"
#include "upstream/metadata/settings.h"

namespace spacklint::upstream::meson {

/// The Meson files of a source tree, each parsed once.
class Project {
 public:
  /// `folder` is the one that Meson is pointed at.
  Project(const Files& tree, std::string folder) : files(tree), root(std::move(folder)) {}

  const Files& files;
  const std::string root;

  const Script& script(const std::string& path);
  /// Follows `meson setup` on Linux, as far as its conditions can be decided.
  Metadata set_up(const Settings& settings);

 private:
  static constexpr std::size_t kMostTokens = 1'000'000;

  /// By their text, since any number of links may lead to one file.
  std::map<const std::string*, Script> scripts_;
  std::size_t room_ = kMostTokens;
};

}  // namespace spacklint::upstream::meson
