#include "trial/run/process_group.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "lint/base/error.h"

namespace spacklint::trial {

ProcessGroup::ProcessGroup(const std::string& script) {
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  // Builds misbehave if they inherit an ignored signal, SIGPIPE above all.
  sigset_t every_signal;
  ::sigfillset(&every_signal);
  ::posix_spawnattr_setsigdefault(&attributes, &every_signal);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  std::string shell = "/bin/sh";
  std::string path = script;
  char* const arguments[] = {shell.data(), path.data(), nullptr};
  const int error =
      ::posix_spawn(&leader_, shell.c_str(), nullptr, &attributes, arguments, environ);
  ::posix_spawnattr_destroy(&attributes);
  if (error != 0) throw Error(fmt::format("cannot start {}: {}", script, std::strerror(error)));
}

ProcessGroup::~ProcessGroup() {
  ::kill(-leader_, SIGKILL);
  ::waitpid(leader_, nullptr, 0);
}

std::optional<std::string> ProcessGroup::ending() const {
  siginfo_t child{};
  // The leader is left unreaped, so that its id cannot pass to a stranger before we signal it.
  const int failed =
      ::waitid(P_PID, static_cast<id_t>(leader_), &child, WEXITED | WNOHANG | WNOWAIT);
  if (failed != 0) return "ended";
  if (child.si_pid == 0) return std::nullopt;
  return fmt::format("{} {}", child.si_code == CLD_EXITED ? "exit status" : "killed by signal",
                     child.si_status);
}

void ProcessGroup::terminate() const { ::kill(-leader_, SIGTERM); }

}  // namespace spacklint::trial
