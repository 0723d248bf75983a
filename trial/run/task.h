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
  /// Holds the script, and whatever else belongs to this run alone.
  std::string folder;
  /// Where the script sends its output.
  std::string log;

  std::string script() const { return folder + "/run.sh"; }
  /// Where the driver records what happens.
  std::string events() const { return folder + "/events.jsonl"; }
};

/// How a task came to its end.
struct Ending {
  bool timed_out = false;
  /// In words, such as "killed by signal 9".
  std::string how;
  /// Something outside stopped it, perhaps a process at a time.
  bool cut_short = false;
};

/// Told of each task, by its position, as it ends. An interrupted task is never reported.
using OnEnding = std::function<void(std::size_t, const Ending&)>;

/// `words` as a line that a POSIX shell splits into the same words.
std::string shell_line(const std::vector<std::string>& words);

/// The last `bytes` of a file that a task wrote; empty if there is none.
std::string read_tail(const std::string& path, std::size_t bytes = std::size_t{4} << 20);

}  // namespace spacklint::trial
