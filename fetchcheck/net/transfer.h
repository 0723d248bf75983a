#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fetchcheck/net/address.h"

/// The types for requests to the network and for their responses.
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
  /// The name look-up or the connection failed, or the server sent no answer.
  Unreachable,
  TimedOut,
  BadCertificate,
  /// The transfer ended before the whole body had arrived.
  Incomplete,
  TooLarge,
  RedirectLoop,
  /// The host has a private or loopback address, and so was not contacted.
  Private,
  /// The URL has a scheme that spacklint never opens, or the text is no URL at all.
  Unsupported,
  /// The user excluded the host, as with --skip-host.
  Skipped,
  Failed,
};

/// The status in a few words for a summary, such as "not found".
std::string_view to_string(Status status);

struct Response {
  Status status = Status::Failed;
  /// The cause in words, such as "HTTP 404".
  std::string reason;
  /// The URL that was requested last, after any redirects.
  std::string final_url;
  /// The URL that the leading permanent redirects led to; empty if the first response was no
  /// permanent redirect.
  std::string moved_to;
  std::string content_type;
  /// How many bytes were received. For a request without a sink, the size that the server
  /// announced.
  std::optional<std::uint64_t> size;
  /// True if only the closing of the connection marked the end of the body, so that a broken
  /// transfer would look like a complete one.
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
  /// Called when a body starts. The sink must discard whatever it has of an earlier body.
  virtual void begin() = 0;
  virtual void write(std::string_view bytes) = 0;
};

struct Request {
  std::string url;
  std::function<void(const Response&)> done;
  /// Receives the body. Null for a probe, which is a GET that stops after the headers.
  BodySink* sink = nullptr;
  /// True if the user chose this URL, and not a recipe. It may then be a file or a private address.
  bool trusted = false;
  /// True if the request is likely to fail. A failure is then not retried, and not held against the
  /// host.
  bool speculative = false;
  /// The cookie from the recipe's `fetch_options`, as `name=value`; empty for none.
  std::string cookie{};
  /// The bytes to send in a POST request. If this is empty, the request is a GET.
  std::string body{};
  /// Further headers, as `Name: value`.
  std::vector<std::string> headers{};
};

struct NetworkOptions {
  unsigned connections = 64;
  unsigned connections_per_host = 6;
  unsigned retries = 2;
  /// How long a server may send nothing before the request fails.
  milliseconds timeout = std::chrono::seconds(30);
  /// The limit on the time of one download.
  milliseconds max_time = std::chrono::hours(1);
  /// The limit on the size of one download, in bytes.
  std::uint64_t max_size = std::uint64_t{32} << 30;
  /// The wait before the first retry; each later one doubles it.
  milliseconds backoff = std::chrono::seconds(1);
  /// A host that asks for a longer pause is left alone for the rest of the run.
  milliseconds longest_pause = std::chrono::minutes(2);
  /// The User-Agent header. If it is empty, the program's name and version are sent.
  std::string user_agent;
  std::vector<std::string> skipped_hosts;
  bool allow_private = false;

  /// The function that resolves a host name. Tests replace it.
  std::function<HostLookup(const std::string& host)> look_up = look_up_host;
  /// The function that recognises a private address. Tests replace it.
  std::function<bool(const std::string& address, int port)> is_private =
      [](const std::string& address, int /*port*/) { return is_private_address(address); };

  bool guards(const Request& request) const { return !allow_private && !request.trusted; }
};

/// The response for a URL that is not contacted because its host has a private address.
Response refused_as_private(std::string_view address);

/// Reads the regular file at `path` into `sink`. If `sink` is null, only finds the file's size.
Response read_local_file(const std::string& path, BodySink* sink);

}  // namespace spacklint::fetch
