#include "lint/base/spawn.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#include "lint/base/error.h"
#include "lint/base/platform.h"

namespace spacklint {
namespace {

std::vector<std::string> environment_of(const Invocation& invocation) {
  std::vector<std::string> entries;
  for (char** inherited = platform::environment(); *inherited != nullptr; ++inherited) {
    const std::string entry = *inherited;
    if (!invocation.environment.contains(entry.substr(0, entry.find('=')))) {
      entries.push_back(entry);
    }
  }
  for (const auto& [name, value] : invocation.environment) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

bool take_streams(std::array<int, 3> streams) {
  // Each descriptor is first copied to a number above 2, since it may now have the number that
  // another stream is to get.
  for (int& stream : streams) {
    if (stream < 0) stream = ::open("/dev/null", O_RDWR | O_CLOEXEC);
    stream = ::fcntl(stream, F_DUPFD_CLOEXEC, 3);
  }
  for (int number = 0; number < 3; ++number) {
    if (::dup2(streams[number], number) < 0) return false;
  }
  return true;
}

/// Sets up the forked child and executes the program, so it returns only on failure. It must not
/// allocate memory.
void become(const Invocation& invocation, const Spawning& how, char** arguments, char** variables) {
  if (how.streams && !take_streams(*how.streams)) return;
  if (!invocation.directory.empty() && ::chdir(invocation.directory.c_str()) != 0) return;
  if (how.is_detached) {
    ::setsid();
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  }
  platform::environment() = variables;
  ::execvp(arguments[0], arguments);
}

}  // namespace

void fail_to_start(const Invocation& invocation, int code) {
  throw Error(fmt::format("cannot run {}: {}", invocation.arguments.front(),
                          std::generic_category().message(code)));
}

// This uses fork and exec, because the posix_spawn of glibc 2.17 cannot change directory, start a
// session, or report that exec failed.
pid_t spawn(const Invocation& invocation, const Spawning& how) {
  const std::vector<std::string> environment = environment_of(invocation);
  std::vector<char*> variables = c_strings(environment);
  std::vector<char*> arguments = c_strings(invocation.arguments);
  platform::Ends failure = platform::make_pipe();
  const pid_t child = failure[0] ? ::fork() : -1;
  if (child < 0) fail_to_start(invocation, errno);
  int code = 0;
  if (child == 0) {
    become(invocation, how, arguments.data(), variables.data());
    code = errno;
    ::_exit(::write(failure[1].get(), &code, sizeof(code)) < 0 ? 126 : 127);
  }
  failure[1] = Descriptor();
  while (::read(failure[0].get(), &code, sizeof(code)) < 0 && errno == EINTR) {
  }
  if (code == 0) return child;
  wait_for(child);
  fail_to_start(invocation, code);
}

int wait_for(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace spacklint
