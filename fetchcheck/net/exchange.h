#pragma once

#include <curl/curl.h>

#include <array>
#include <cstdint>
#include <exception>
#include <memory>

#include "fetchcheck/net/transfer.h"
#include "fetchcheck/net/web_url.h"

namespace spacklint::fetch {

/// The outcome of one HTTP or FTP request, before any redirect or retry.
struct Reply {
  Response response;
  /// True if the server sent anything at all, even an error.
  bool answered = false;
  /// The `Location` of a redirect; empty for anything else.
  std::string redirect;
  bool permanent = false;
  milliseconds retry_after{0};
};

/// One request of one URL, as a libcurl easy handle. It follows no redirect and is not retried.
class Exchange {
 public:
  /// `request` and `options` must outlive the Exchange. `proxy` is empty for a direct connection.
  Exchange(const WebUrl& url, const std::string& proxy, const Request& request,
           const NetworkOptions& options);

  CURL* handle() const { return handle_.get(); }
  bool stalled(Clock::time_point now) const { return now - last_heard_ > options_.timeout; }
  /// How many bytes of the body have arrived so far.
  std::uint64_t received() const { return received_; }

  /// Turns libcurl's result into a Reply. Rethrows any exception that the request's sink threw.
  Reply finish(CURLcode result);

 private:
  void trust_certificates();
  /// Handles one header line, and returns whether the transfer should go on.
  bool on_header(std::string_view line);
  /// Handles the end of the headers, and returns whether the transfer should go on.
  bool on_end_of_headers();
  /// Handles a piece of the body, and returns whether the transfer should go on.
  bool on_body(std::string_view bytes);
  curl_socket_t on_open_socket(const curl_sockaddr& address);

  template <bool (Exchange::*method)(std::string_view)>
  static std::size_t deliver(char* data, std::size_t size, std::size_t count, void* self);

  bool wants_body() const;
  void begin_body();
  Response judge(CURLcode result) const;
  Response judge_failure(CURLcode result) const;

  const Request& request_;
  const NetworkOptions& options_;
  int port_;
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_;
  std::array<char, CURL_ERROR_SIZE> error_{};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_;

  Clock::time_point last_heard_ = Clock::now();
  bool answered_ = false;
  bool speaks_http_ = false;
  /// The final HTTP status, once all its headers are in.
  long http_status_ = 0;
  std::string location_;
  std::string content_type_;
  std::optional<std::uint64_t> announced_;
  std::uint64_t received_ = 0;
  /// True if chunked encoding or the frames of HTTP/2 mark the end of the body.
  bool is_framed_ = false;
  bool has_proxy_;
  bool body_begun_ = false;
  bool too_large_ = false;
  std::optional<std::string> refused_address_;
  std::exception_ptr sink_failure_;
};

}  // namespace spacklint::fetch
