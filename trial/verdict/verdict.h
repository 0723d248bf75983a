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
  /// It ended with no word of how it went.
  Lost,
};

/// A line of a Python traceback.
struct Frame {
  std::string path;
  int line = 0;
  /// Empty where a syntax error is.
  std::string function;
};

/// What came of one task.
struct TrialVerdict {
  Outcome outcome = Outcome::Lost;
  /// The driver's last step, such as "solve" or "install"; empty if it never started.
  std::string step;
  bool solved = false;
  /// From the package under trial down to the one being installed, and that one's version.
  std::vector<std::string> chain;
  std::string version;
  /// The build phase that it had reached, if any.
  std::string phase;
  /// The path or URL of the patch that did not apply.
  std::string patch;
  bool in_tests = false;
  /// The exception's class, and its text; or how a lost task ended.
  std::string error;
  std::string message;
  /// Outermost first.
  std::vector<Frame> frames;
  /// The few lines of the log that say what went wrong.
  std::string telling_lines;
  /// All that the phase which failed has printed.
  std::string output;
  /// The concrete spec as Spack writes it; empty unless the solve was of this spec alone.
  std::string concrete;
  /// Where a build that passed has installed the package, and the record of its compilers' calls.
  std::string prefix;
  std::string calls;
  /// The specs that a solve of several showed to be satisfiable.
  std::vector<std::string> standing;

  bool in_dependency() const { return chain.size() > 1; }
  /// The cause in one line.
  std::string reason() const;
  /// Whether `other` failed in the same way, at the same version of the same package.
  bool fails_like(const TrialVerdict& other) const;
};

/// What came of a trial, in words that follow its spec: "cannot be fetched".
std::string what_happened(const TrialVerdict& verdict);

/// Judges a task by the driver's events and the log. `roots` are the repositories' folders.
TrialVerdict judge(std::string_view events, std::string_view log, const Ending& ending,
                   const std::vector<std::string>& roots);

}  // namespace spacklint::trial
