#pragma once

#include <sys/types.h>

#include <array>
#include <optional>

#include "lint/base/process.h"

namespace spacklint {

struct Spawning {
  /// The child's standard input, output and error, where -1 stands for /dev/null. Without them it
  /// has this process's.
  std::optional<std::array<int, 3>> streams;
  /// Whether it leads a session of its own, and ignores none of the signals that this one does.
  bool is_detached = false;
};

/// Starts a child, or throws an Error that says why its program cannot be run.
pid_t spawn(const Invocation& invocation, const Spawning& how);

[[noreturn]] void fail_to_start(const Invocation& invocation, int code);

/// The child's exit status, or 128 plus the signal that killed it.
int wait_for(pid_t child);

}  // namespace spacklint
