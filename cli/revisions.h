#pragma once

#include <memory>

#include "cli/options.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// The two states that `--since` or `--staged` compares.
struct Revisions {
  /// Null if neither option is given. Takes the links out of the paths in `options`, since git
  /// knows files by their real paths. Throws Error.
  static std::unique_ptr<Revisions> open(CommonOptions& options);

  explicit Revisions(const CommonOptions& options);

  Git git;
  GitChange change;
};

}  // namespace spacklint
