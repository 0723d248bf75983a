#pragma once

#include "lint/base/progress.h"
#include "trial/run/task.h"

namespace spacklint::trial {

/// Runs `tasks` on the local machine, `jobs` at a time and in order, each for at most `limit`. Once
/// `interrupted()` is true, it stops the running tasks and returns.
void run_locally(std::span<const Task> tasks, unsigned jobs, std::chrono::milliseconds limit,
                 Progress& progress, const OnEnding& on_ending);

}  // namespace spacklint::trial
