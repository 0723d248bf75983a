#include "lint/base/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <system_error>

#include "lint/base/descriptor.h"
#include "lint/base/error.h"

namespace spacklint {
namespace {

[[noreturn]] void fail_to_start(const Invocation& invocation, int code) {
  throw Error(fmt::format("cannot run {}: {}", invocation.arguments.front(),
                          std::generic_category().message(code)));
}

std::vector<std::string> environment_of(const Invocation& invocation) {
  std::vector<std::string> entries;
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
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

/// `streams` become its standard input, output and error; -1 stands for /dev/null.
pid_t spawn(const Invocation& invocation, const std::array<int, 3>& streams) {
  const std::vector<std::string> environment = environment_of(invocation);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < 3; ++number) {
    if (streams[number] < 0) {
      ::posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
    } else {
      ::posix_spawn_file_actions_adddup2(&actions, streams[number], number);
    }
  }
  if (!invocation.directory.empty()) {
    ::posix_spawn_file_actions_addchdir_np(&actions, invocation.directory.c_str());
  }
  pid_t child = -1;
  const int code =
      ::posix_spawnp(&child, invocation.arguments.front().c_str(), &actions, nullptr,
                     c_strings(invocation.arguments).data(), c_strings(environment).data());
  ::posix_spawn_file_actions_destroy(&actions);
  if (code != 0) fail_to_start(invocation, code);
  return child;
}

int wait_for(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

struct Pipe {
  explicit Pipe(const Invocation& invocation) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(invocation, errno);
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }
  Descriptor reader;
  Descriptor writer;
};

/// Appends what `source` has ready, and stops watching it at its end.
void drain(pollfd& source, std::string& text) {
  if (source.revents == 0) return;
  std::array<char, std::size_t{1} << 16> buffer;
  const ssize_t count = ::read(source.fd, buffer.data(), buffer.size());
  if (count > 0) {
    text.append(buffer.data(), count);
  } else if (count == 0 || errno != EINTR) {
    source.fd = -1;
  }
}

}  // namespace

ProcessResult run_process(const Invocation& invocation,
                          std::optional<std::chrono::milliseconds> timeout) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  Pipe out(invocation);
  Pipe err(invocation);
  const pid_t child = spawn(invocation, {-1, out.writer.get(), err.writer.get()});
  out.writer = Descriptor();
  err.writer = Descriptor();

  ProcessResult result;
  std::array<pollfd, 2> sources = {{{out.reader.get(), POLLIN, 0}, {err.reader.get(), POLLIN, 0}}};
  while (sources[0].fd >= 0 || sources[1].fd >= 0) {
    int wait = -1;
    if (timeout) {
      const auto left = *timeout - (Clock::now() - start);
      wait = static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(left).count());
      if (wait <= 0) {
        result.timed_out = true;
        ::kill(child, SIGKILL);
        break;
      }
    }
    if (::poll(sources.data(), sources.size(), wait) <= 0) continue;
    drain(sources[0], result.out);
    drain(sources[1], result.err);
  }
  result.status = wait_for(child);
  return result;
}

// A socket, not pipes: only there can a write to a dead child fail without raising SIGPIPE.
Coprocess::Coprocess(const Invocation& invocation) : program_(invocation.arguments.front()) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_to_start(invocation, errno);
  }
  const Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);
  child_ = spawn(invocation, {theirs.get(), theirs.get(), -1});
  stream_ = ::fdopen(::fcntl(ours.get(), F_DUPFD_CLOEXEC, 0), "r");
  if (stream_ == nullptr) fail_to_start(invocation, errno);
}

Coprocess::~Coprocess() {
  std::fclose(stream_);
  wait_for(child_);
}

void Coprocess::fail() const { throw Error(fmt::format("{} ended unexpectedly", program_)); }

void Coprocess::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::send(::fileno(stream_), text.data(), text.size(), MSG_NOSIGNAL);
    if (count < 0) fail();
    text.remove_prefix(count);
  }
}

std::string Coprocess::read_line() {
  std::string line;
  for (int c = std::getc(stream_); c != '\n'; c = std::getc(stream_)) {
    if (c == EOF) fail();
    line += static_cast<char>(c);
  }
  return line;
}

std::string Coprocess::read(std::size_t bytes) {
  std::string text(bytes, '\0');
  if (std::fread(text.data(), 1, bytes, stream_) != bytes) fail();
  return text;
}

}  // namespace spacklint
