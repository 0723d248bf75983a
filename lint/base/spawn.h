#pragma once

#include <sys/types.h>

#include <array>
#include <optional>

#include "lint/base/process.h"

namespace spacklint {

struct Spawning {
  /// The descriptors for the child's standard input, output and error, where -1 stands for
  /// /dev/null. If this is unset, the child inherits the streams of this process.
  std::optional<std::array<int, 3>> streams;
  /// Whether the child starts a session of its own, with every signal reset to its default action.
  bool is_detached = false;
};

/// Starts a child, or throws an Error that says why its program cannot be run.
pid_t spawn(const Invocation& invocation, const Spawning& how);

[[noreturn]] void fail_to_start(const Invocation& invocation, int code);

/// Waits for the child, and returns its exit status, or 128 plus the signal that killed it.
int wait_for(pid_t child);

}  // namespace spacklint
