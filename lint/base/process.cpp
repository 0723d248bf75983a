#include "lint/base/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>

#include <array>
#include <csignal>

#include "lint/base/descriptor.h"
#include "lint/base/error.h"
#include "lint/base/platform.h"
#include "lint/base/spawn.h"

namespace spacklint {
namespace {

struct Pipe {
  explicit Pipe(const Invocation& invocation) {
    platform::Ends ends = platform::make_pipe();
    if (!ends[0]) fail_to_start(invocation, errno);
    reader = std::move(ends[0]);
    writer = std::move(ends[1]);
  }
  Descriptor reader;
  Descriptor writer;
};

/// Appends to `text` what can be read from `source` now. At the end of the stream, it takes
/// `source` out of the poll.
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
  const pid_t child = spawn(invocation, {.streams = {{-1, out.writer.get(), err.writer.get()}}});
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

// The child is connected by a socket and not by pipes, because only on a socket can a write to a
// dead child fail without raising SIGPIPE.
Coprocess::Coprocess(const Invocation& invocation) : program_(invocation.arguments.front()) {
  const auto [ours, theirs] = platform::make_socket_pair();
  if (!ours) fail_to_start(invocation, errno);
  child_ = spawn(invocation, {.streams = {{theirs.get(), theirs.get(), -1}}});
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
    const ssize_t count = platform::send_quietly(::fileno(stream_), text);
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
