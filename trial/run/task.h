#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint::trial {

/// One run of Spack, written out as a shell script so that any machine can start it.
struct Task {
  /// The folder with the task's script, and with all other files that belong to this task alone.
  std::string folder;
  /// Where the script sends its output.
  std::string log;

  std::string script() const { return folder + "/run.sh"; }
  /// The file in which driver.py, which runs inside Spack, records what happens.
  std::string events() const { return folder + "/events.jsonl"; }
};

/// How a task came to its end.
struct Ending {
  bool timed_out = false;
  /// How the task ended, in words such as "killed by signal 9".
  std::string how;
  /// True if something outside, such as Slurm, stopped the task. Its processes may then have been
  /// killed one at a time.
  bool cut_short = false;
};

/// A callback that gets each task's position in the list when the task ends. It is not called for
/// an interrupted task.
using OnEnding = std::function<void(std::size_t, const Ending&)>;

/// `words` as a line that a POSIX shell splits into the same words.
std::string shell_line(const std::vector<std::string>& words);

/// The last `bytes` of a file that a task wrote; empty if there is none.
std::string read_tail(const std::string& path, std::size_t bytes = std::size_t{4} << 20);

}  // namespace spacklint::trial
