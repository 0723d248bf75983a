#pragma once

#include <cstdint>

#include "upstream/patch/diff.h"
#include "upstream/tree/files.h"

namespace spacklint::upstream {

/// The arguments of `patch()` that Spack hands to GNU patch.
struct PatchOptions {
  std::size_t level = 1;
  std::string working_dir;
  bool reverse = false;
};

/// What GNU patch would make of a patch.
struct PatchOutcome {
  enum class Kind : std::uint8_t {
    Applies,
    Unknown,
    /// GNU patch succeeds, but skips a part of the patch.
    LosesHunks,
    AlreadyApplied,
    Fails,
  };

  Kind kind = Kind::Applies;
  /// Such as "hunk 2 does not fit src/io.c".
  std::string reason{};
  /// Where it should have fitted; without a path if there is no such file.
  Line line{};
};

/// The files that the patch may read or write.
Paths paths_of(const Diff& diff, const PatchOptions& options);

/// Changes `files` as GNU patch would. If that fails, the files that it names become unknown.
PatchOutcome apply_patch(const Diff& diff, const PatchOptions& options, Files& files);

}  // namespace spacklint::upstream
