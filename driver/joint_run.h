#pragma once

#include <vector>

#include "driver/pipeline.h"

namespace spacklint {

/// Runs the pipelines of a run's parts, one for each settings file, and joins their results. All
/// read the same files. The member functions throw Error.
class JointRun {
 public:
  /// `parts` is not empty.
  explicit JointRun(std::vector<Pipeline*> parts) : parts_(std::move(parts)) {}

  /// Checks all parts. The returned result is valid until the next check.
  const RunResult& check();
  /// Has `fixer` make every fix, and returns what is left to report after them.
  const RunResult& fix(Fixer& fixer);

  struct Written {
    std::size_t found = 0;
    /// How many old entries of the baseline were kept, because this run did not judge them.
    std::size_t kept = 0;
  };
  /// Writes the findings of the last check to the baseline at `path`.
  Written write_baseline(const std::string& path) const;

 private:
  const RunResult& joined();

  std::vector<Pipeline*> parts_;
  /// The result of the last check for each part.
  std::vector<RunResult> results_;
  RunResult joined_;
};

}  // namespace spacklint
