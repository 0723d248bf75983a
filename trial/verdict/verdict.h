#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "trial/run/task.h"

namespace spacklint::trial {

enum class Outcome : std::uint8_t {
  Passed,
  Unsatisfiable,
  /// Recipe code raised an exception while Spack loaded it or solved with it.
  RecipeError,
  FetchFailed,
  ChecksumFailed,
  PatchFailed,
  BuildFailed,
  TimedOut,
  /// The task ended without recording whether it passed or failed.
  Lost,
};

/// A line of a Python traceback.
struct Frame {
  std::string path;
  int line = 0;
  /// The function's name; empty in the frame that shows a syntax error.
  std::string function;
};

/// What came of one task.
struct TrialVerdict {
  Outcome outcome = Outcome::Lost;
  /// The last step that driver.py began, such as "solve" or "install"; empty if it never started.
  std::string step;
  bool solved = false;
  /// The packages from the one under trial down to the one that was being installed.
  std::vector<std::string> chain;
  /// The version of the last package in `chain`.
  std::string version;
  /// The build phase that the installation had reached, if any.
  std::string phase;
  /// The path or URL of the patch that did not apply.
  std::string patch;
  bool in_tests = false;
  /// The class of the exception.
  std::string error;
  /// The text of the exception. For a lost task, it says how the task ended.
  std::string message;
  /// The frames of the Python traceback, outermost first.
  std::vector<Frame> frames;
  /// The few lines of the log that say what went wrong.
  std::string telling_lines;
  /// The whole output of the build phase that failed.
  std::string output;
  /// The concrete spec as Spack writes it; empty unless this spec was solved alone.
  std::string concrete;
  /// After a build that passed, where the package was installed.
  std::string prefix;
  /// After a build that passed, the record of its compiler calls.
  std::string calls;
  /// When several specs were solved together, those that the solve showed to be satisfiable.
  std::vector<std::string> standing;

  bool in_dependency() const { return chain.size() > 1; }
  /// The cause of the failure, in one line.
  std::string reason() const;
  /// Whether `other` failed in the same way, at the same version of the same package.
  bool fails_like(const TrialVerdict& other) const;
};

/// What came of a trial, in words that follow its spec: "cannot be fetched".
std::string what_happened(const TrialVerdict& verdict);

/// Judges a task by the events that driver.py recorded, and by the log. `roots` are the
/// repositories' folders.
TrialVerdict judge(std::string_view events, std::string_view log, const Ending& ending,
                   const std::vector<std::string>& roots);

}  // namespace spacklint::trial
