#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fetchcheck/net/address.h"

/// What is asked of the network, and what comes back.
namespace spacklint::fetch {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

enum class Status : std::uint8_t {
  Ok,
  /// HTTP 404 or 410, FTP 550, or a missing file.
  Gone,
  NoSuchHost,
  /// HTTP 401 or 403, or a refused FTP login.
  Blocked,
  Throttled,
  ServerError,
  /// No look-up, connection or answer.
  Unreachable,
  TimedOut,
  BadCertificate,
  /// The body broke off.
  Incomplete,
  TooLarge,
  RedirectLoop,
  /// The address guard refused it.
  Private,
  /// A scheme that is never opened, or no URL at all.
  Unsupported,
  /// The user excepted the host.
  Skipped,
  Failed,
};

/// A few words for a summary, such as "not found".
std::string_view to_string(Status status);

struct Response {
  Status status = Status::Failed;
  /// The cause in words, such as "HTTP 404".
  std::string reason;
  /// The last URL asked.
  std::string final_url;
  /// Where the permanent redirects at the start led; empty if there were none.
  std::string moved_to;
  std::string content_type;
  /// The bytes received, or for a probe those that the server announced.
  std::optional<std::uint64_t> size;
  /// Only the closing of the connection ended the body, so a break looks the same.
  bool may_be_cut = false;

  bool ok() const { return status == Status::Ok; }
  bool dead() const { return status == Status::Gone || status == Status::NoSuchHost; }
  /// The reason, with the final URL if that is not `asked`.
  std::string describe(std::string_view asked) const;
};

/// Takes a body piece by piece. The pieces count only if the Response is `ok()`.
class BodySink {
 public:
  virtual ~BodySink() = default;
  /// A body starts, and any earlier one is void.
  virtual void begin() = 0;
  virtual void write(std::string_view bytes) = 0;
};

struct Request {
  std::string url;
  std::function<void(const Response&)> done;
  /// Null for a probe, which is a GET that ends with the headers.
  BodySink* sink = nullptr;
  /// The user chose this URL, not a recipe: it may be a file or a private address.
  bool trusted = false;
  /// Failure is to be expected: it is not retried, and not held against the host.
  bool speculative = false;
  /// From the recipe's `fetch_options`, as `name=value`; empty for none.
  std::string cookie{};
  /// Unless it is empty, the request is a POST of these bytes.
  std::string body{};
  /// Further headers, as `Name: value`.
  std::vector<std::string> headers{};
};

struct NetworkOptions {
  unsigned connections = 64;
  unsigned connections_per_host = 6;
  unsigned retries = 2;
  /// The longest silence of a server.
  milliseconds timeout = std::chrono::seconds(30);
  /// Caps on one download.
  milliseconds max_time = std::chrono::hours(1);
  std::uint64_t max_size = std::uint64_t{32} << 30;
  /// The wait before the first retry; each later one doubles it.
  milliseconds backoff = std::chrono::seconds(1);
  /// A host that asks for a longer pause is left alone for the rest of the run.
  milliseconds longest_pause = std::chrono::minutes(2);
  /// Empty for the program's name and version.
  std::string user_agent;
  std::vector<std::string> skipped_hosts;
  bool allow_private = false;

  /// For tests to replace.
  std::function<HostLookup(const std::string& host)> look_up = look_up_host;
  std::function<bool(const std::string& address, int port)> is_private =
      [](const std::string& address, int /*port*/) { return is_private_address(address); };

  bool guards(const Request& request) const { return !allow_private && !request.trusted; }
};

/// The answer for a URL that the address guard refused.
Response refused_as_private(std::string_view address);

/// Gives the regular file at `path` to `sink`, if there is one.
Response read_local_file(const std::string& path, BodySink* sink);

}  // namespace spacklint::fetch
