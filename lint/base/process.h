#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint {

/// A program to run. No shell is involved, so arguments need no quoting.
struct Invocation {
  /// The first argument is the program, which is looked for on `PATH`.
  std::vector<std::string> arguments;
  /// The program's working directory. If it is empty, the current directory is used.
  std::string directory;
  /// Changes to the inherited environment; a name without a value is removed.
  std::map<std::string, std::optional<std::string>> environment;
};

struct ProcessResult {
  /// The exit status, or 128 plus the number of the signal that ended the process.
  int status = 0;
  bool timed_out = false;
  std::string out;
  std::string err;
};

/// Runs a program to its end, with nothing on standard input. After `timeout` it is killed, though
/// not its own children. Throws Error if it cannot be started.
ProcessResult run_process(const Invocation& invocation,
                          std::optional<std::chrono::milliseconds> timeout = std::nullopt);

/// A running program that reads requests on standard input, answers on standard output, and ends
/// when its input is closed. Every call throws Error if the program has ended. Only one thread at a
/// time may use the object.
class Coprocess {
 public:
  explicit Coprocess(const Invocation& invocation);
  Coprocess(const Coprocess&) = delete;
  Coprocess& operator=(const Coprocess&) = delete;
  ~Coprocess();

  void write(std::string_view text);
  /// Reads the next line of the program's output, and returns it without its line end.
  std::string read_line();
  std::string read(std::size_t bytes);

 private:
  [[noreturn]] void fail() const;

  std::string program_;
  pid_t child_ = -1;
  std::FILE* stream_ = nullptr;
};

}  // namespace spacklint
