#pragma once

#include "lint/base/progress.h"
#include "trial/run/task.h"

namespace spacklint::trial {

struct SlurmOptions {
  /// Further options for `sbatch`, each as one argument.
  std::vector<std::string> sbatch;
  /// The most tasks to run at once; 0 leaves that to Slurm.
  unsigned throttle = 0;
};

/// Runs `tasks` as one job array, each for at most `limit`, and waits for it. The nodes must see
/// the tasks' files, and `folder`, at the same paths. Once `interrupted()`, cancels the job.
/// Throws Error if the job cannot be submitted.
void run_on_slurm(std::span<const Task> tasks, const SlurmOptions& options,
                  std::chrono::seconds limit, const std::string& folder, Progress& progress,
                  const OnEnding& on_ending);

}  // namespace spacklint::trial
