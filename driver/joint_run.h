#pragma once

#include <vector>

#include "driver/pipeline.h"

namespace spacklint {

/// The pipelines of a run's parts as one. They read the same files. The members throw Error.
class JointRun {
 public:
  /// `parts` is not empty.
  explicit JointRun(std::vector<Pipeline*> parts) : parts_(std::move(parts)) {}

  /// The result is valid until the next check.
  const RunResult& check();
  /// Has `fixer` make every fix, and returns what is left to report after them.
  const RunResult& fix(Fixer& fixer);

  struct Written {
    std::size_t found = 0;
    /// The file's entries that the run did not judge.
    std::size_t kept = 0;
  };
  /// Makes the file accept the findings of the last check.
  Written write_baseline(const std::string& path) const;

 private:
  const RunResult& joined();

  std::vector<Pipeline*> parts_;
  /// Those of the last check, for each part.
  std::vector<RunResult> results_;
  RunResult joined_;
};

}  // namespace spacklint
