#include "fetchcheck/net/transfer.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <system_error>

#include "fetchcheck/net/web_url.h"
#include "lint/base/descriptor.h"

namespace spacklint::fetch {

std::string_view to_string(Status status) {
  // clang-format off
  switch (status) {
    case Status::Ok: return "alive";
    case Status::Gone: return "not found";
    case Status::NoSuchHost: return "no such host";
    case Status::Blocked: return "blocked";
    case Status::Throttled: return "rate-limited";
    case Status::ServerError: return "server error";
    case Status::Unreachable: return "unreachable";
    case Status::TimedOut: return "timed out";
    case Status::BadCertificate: return "bad certificate";
    case Status::Incomplete: return "incomplete transfer";
    case Status::TooLarge: return "too large";
    case Status::RedirectLoop: return "too many redirects";
    case Status::Private: return "private address";
    case Status::Unsupported: return "unsupported URL";
    case Status::Skipped: return "skipped host";
    case Status::Failed: break;
  }
  // clang-format on
  return "failed";
}

std::string Response::describe(std::string_view asked) const {
  const std::string shown = without_credentials(final_url);
  if (shown.empty() || shown == without_credentials(asked)) return reason;
  return fmt::format("{} at {}", reason, shown);
}

Response refused_as_private(std::string_view address) {
  return {Status::Private, fmt::format("{} is a private address", address)};
}

Response read_local_file(const std::string& path, BodySink* sink) {
  const auto failure = [] {
    return Response{errno == ENOENT || errno == ENOTDIR ? Status::Gone : Status::Failed,
                    std::generic_category().message(errno)};
  };
  // Without O_NONBLOCK, opening a FIFO would wait for ever.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat kind {};
  if (!file || ::fstat(file.get(), &kind) != 0) return failure();
  if (!S_ISREG(kind.st_mode)) return {Status::Failed, "not a regular file"};
  if (sink == nullptr) return {.status = Status::Ok, .size = kind.st_size};

  sink->begin();
  std::vector<char> buffer(std::size_t{128} << 10);
  for (std::uint64_t size = 0;;) {
    const ssize_t count = ::read(file.get(), buffer.data(), buffer.size());
    if (count < 0) return failure();
    if (count == 0) return {.status = Status::Ok, .size = size};
    sink->write({buffer.data(), static_cast<std::size_t>(count)});
    size += count;
  }
}

}  // namespace spacklint::fetch
