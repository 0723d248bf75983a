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

/// The result that GNU patch would have with a patch.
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
  /// Why the patch does not apply cleanly, such as "hunk 2 does not fit src/io.c".
  std::string reason{};
  /// The line of the sources that `reason` is about, such as where a hunk should have fitted. Its
  /// path is empty if there is no such file.
  Line line{};
};

/// The files that the patch may read or write.
Paths paths_of(const Diff& diff, const PatchOptions& options);

/// Applies the patch to `files` as GNU patch would. If it fails or its outcome is unknown, the text
/// of every file that it names becomes unknown.
PatchOutcome apply_patch(const Diff& diff, const PatchOptions& options, Files& files);

}  // namespace spacklint::upstream
