#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

namespace spacklint::trial {

/// A shell script and all that it starts, in a session of their own: they have no terminal to
/// prompt on, and none of them outlives this object.
class ProcessGroup {
 public:
  /// Throws Error if no process can be started.
  explicit ProcessGroup(const std::string& script);
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  ~ProcessGroup();

  /// How the script ended, in words; nothing while it runs.
  std::optional<std::string> ending() const;
  /// Asks every process to stop.
  void terminate() const;

 private:
  pid_t leader_ = -1;
};

}  // namespace spacklint::trial
