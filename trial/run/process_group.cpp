#include "trial/run/process_group.h"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "lint/base/spawn.h"

namespace spacklint::trial {

// The script is detached, which also resets its signals. Builds misbehave if they inherit an
// ignored signal, SIGPIPE above all.
ProcessGroup::ProcessGroup(const std::string& script)
    : leader_(spawn({.arguments = {"/bin/sh", script}}, {.is_detached = true})) {}

ProcessGroup::~ProcessGroup() {
  ::kill(-leader_, SIGKILL);
  ::waitpid(leader_, nullptr, 0);
}

std::optional<std::string> ProcessGroup::ending() const {
  siginfo_t child{};
  // The leader is left unreaped, so that another process cannot get its id before we signal the
  // group.
  const int failed =
      ::waitid(P_PID, static_cast<id_t>(leader_), &child, WEXITED | WNOHANG | WNOWAIT);
  if (failed != 0) return "ended";
  if (child.si_pid == 0) return std::nullopt;
  return fmt::format("{} {}", child.si_code == CLD_EXITED ? "exit status" : "killed by signal",
                     child.si_status);
}

void ProcessGroup::terminate() const { ::kill(-leader_, SIGTERM); }

}  // namespace spacklint::trial
