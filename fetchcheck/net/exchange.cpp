#include "fetchcheck/net/exchange.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <utility>

#include "lint/base/platform.h"
#include "lint/base/strings.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint::fetch {
namespace {

/// An unwanted body up to this size is read and dropped, which is cheaper than a new connection.
constexpr std::uint64_t kDrainedBytes = std::uint64_t{16} << 10;
constexpr long kDownloadBufferBytes = 256L << 10;

Status status_of_http(long code) {
  if (code == 404 || code == 410) return Status::Gone;
  if (code == 401 || code == 403) return Status::Blocked;
  if (code == 429) return Status::Throttled;
  if (code == 408 || code >= 500) return Status::ServerError;
  if (code == 206) return Status::Incomplete;
  return code / 100 == 2 ? Status::Ok : Status::Failed;
}

Status status_of_ftp(long code) {
  if (code == 550) return Status::Gone;
  if (code == 530) return Status::Blocked;
  return code / 100 == 4 ? Status::ServerError : Status::Failed;
}

long response_code(CURL* handle) {
  long code = 0;
  curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &code);
  return code;
}

}  // namespace

template <bool (Exchange::*method)(std::string_view)>
std::size_t Exchange::deliver(char* data, std::size_t size, std::size_t count, void* self) {
  auto& exchange = *static_cast<Exchange*>(self);
  try {
    const bool go_on = (exchange.*method)({data, size * count});
    exchange.last_heard_ = Clock::now();
    return go_on ? size * count : 0;
  } catch (...) {
    exchange.sink_failure_ = std::current_exception();
    return 0;
  }
}

Exchange::Exchange(const WebUrl& url, const std::string& proxy, const Request& request,
                   const NetworkOptions& options)
    : request_(request),
      options_(options),
      port_(url.port),
      headers_(curl_slist_append(nullptr, "Accept-Encoding: identity"), curl_slist_free_all),
      handle_(curl_easy_init(), curl_easy_cleanup),
      has_proxy_(!proxy.empty()) {
  const auto set = [&](CURLoption option, auto value) {
    curl_easy_setopt(handle(), option, value);
  };
  const milliseconds limit = request.sink != nullptr ? options.max_time : 2 * options.timeout;
  set(CURLOPT_URL, url.text.c_str());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_ERRORBUFFER, error_.data());
  set(CURLOPT_TIMEOUT_MS, static_cast<long>(limit.count()));
  set(CURLOPT_USERAGENT,
      options.user_agent.empty() ? SPACKLINT_USER_AGENT : options.user_agent.c_str());
  for (const std::string& header : request.headers)
    curl_slist_append(headers_.get(), header.c_str());
  if (!request.body.empty()) set(CURLOPT_POSTFIELDS, request.body.c_str());
  // Spack hashes the bytes as they are sent, whatever Content-Encoding says.
  set(CURLOPT_HTTPHEADER, headers_.get());
  set(CURLOPT_HTTP_CONTENT_DECODING, 0L);
  // The check for private addresses has to know whether there is a proxy, so libcurl must not pick
  // one by itself.
  set(CURLOPT_PROXY, proxy.c_str());
  set(CURLOPT_NOPROXY, "");
  set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  if (!request.cookie.empty()) set(CURLOPT_COOKIE, request.cookie.c_str());
  set(CURLOPT_PIPEWAIT, url.scheme == "https" ? 1L : 0L);
  set(CURLOPT_HEADERFUNCTION, &deliver<&Exchange::on_header>);
  set(CURLOPT_HEADERDATA, this);
  set(CURLOPT_WRITEFUNCTION, &deliver<&Exchange::on_body>);
  set(CURLOPT_WRITEDATA, this);
  if (request.sink != nullptr) set(CURLOPT_BUFFERSIZE, kDownloadBufferBytes);
  // Check the address again when the socket is opened. The host name was already found to be
  // public, but it may resolve to a private address now.
  if (options.guards(request) && proxy.empty()) {
    const curl_opensocket_callback open = [](void* self, curlsocktype, curl_sockaddr* address) {
      return static_cast<Exchange*>(self)->on_open_socket(*address);
    };
    set(CURLOPT_OPENSOCKETFUNCTION, open);
    set(CURLOPT_OPENSOCKETDATA, this);
  }
  if (url.scheme == "https" || has_proxy_) trust_certificates();
}

void Exchange::trust_certificates() {
  // Spack heeds these variables of OpenSSL through Python, but libcurl does not read them itself.
  const char* file = std::getenv("SSL_CERT_FILE");
  const char* folder = std::getenv("SSL_CERT_DIR");
  // Spack also accepts a folder in SSL_CERT_FILE.
  if (file != nullptr && DiskTree().kind(absolute_path(file)) == FileKind::Directory && *file != 0)
    folder = std::exchange(file, nullptr);
  // The libcurl in spacklint's release has no built-in path to a CA bundle, as it runs on many
  // systems.
  const bool has_own_bundle = curl_version_info(CURLVERSION_NOW)->cainfo != nullptr;
  static const std::string system_bundle = has_own_bundle ? "" : platform::system_certificates();
  if (file == nullptr || *file == 0) file = system_bundle.c_str();
  if (*file != 0) curl_easy_setopt(handle(), CURLOPT_CAINFO, file);
  // Set the user's CA folder, or else clear the default one. Beside a bundle, the default folder
  // only makes libcurl parse the bundle again for each connection.
  if (folder != nullptr || has_own_bundle) {
    curl_easy_setopt(handle(), CURLOPT_CAPATH, folder);
  }
}

curl_socket_t Exchange::on_open_socket(const curl_sockaddr& address) {
  const std::string text = numeric_address(address.addr, address.addrlen);
  if (!options_.is_private(text, port_)) {
    return ::socket(address.family, address.socktype, address.protocol);
  }
  refused_address_ = text;
  return CURL_SOCKET_BAD;
}

bool Exchange::on_header(std::string_view line) {
  // The first line shows the protocol, since a proxy answers in HTTP even for an ftp URL.
  if (!std::exchange(answered_, true)) speaks_http_ = line.starts_with("HTTP/");
  if (!speaks_http_ || http_status_ != 0) return true;
  if (line.starts_with("HTTP/")) is_framed_ = !line.starts_with("HTTP/1");
  if (trim(line).empty()) return on_end_of_headers();

  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return true;
  const std::string name = to_lower(line.substr(0, colon));
  const std::string_view value = trim(line.substr(colon + 1));
  std::uint64_t length = 0;
  if (name == "location") {
    location_ = value;
  } else if (name == "transfer-encoding") {
    is_framed_ = contains(to_lower(value), "chunked");
  } else if (name == "content-type") {
    content_type_ = to_lower(trim(value.substr(0, value.find(';'))));
  } else if (name == "content-length" &&
             std::from_chars(value.data(), value.data() + value.size(), length).ec == std::errc()) {
    announced_ = length;
  }
  return true;
}

bool Exchange::on_end_of_headers() {
  if (response_code(handle()) < 200) return true;
  http_status_ = response_code(handle());
  if (!wants_body()) return announced_.value_or(kDrainedBytes + 1) <= kDrainedBytes;
  too_large_ = announced_.value_or(0) > options_.max_size;
  return !too_large_;
}

bool Exchange::wants_body() const {
  return request_.sink != nullptr && (!speaks_http_ || status_of_http(http_status_) == Status::Ok);
}

void Exchange::begin_body() {
  if (!std::exchange(body_begun_, true)) request_.sink->begin();
}

bool Exchange::on_body(std::string_view bytes) {
  received_ += bytes.size();
  if (!wants_body()) return speaks_http_ && received_ <= kDrainedBytes;
  too_large_ = received_ > options_.max_size;
  if (too_large_) return false;
  begin_body();
  request_.sink->write(bytes);
  return true;
}

Response Exchange::judge(CURLcode result) const {
  if (too_large_) return {Status::TooLarge, "larger than --max-size"};
  if (http_status_ != 0 && (result == CURLE_OK || !wants_body())) {
    return {status_of_http(http_status_), fmt::format("HTTP {}", http_status_)};
  }
  // libcurl sees no fault if a server closes the connection where another header could have begun.
  if (speaks_http_ && http_status_ == 0 && result == CURLE_OK)
    return {Status::Incomplete, "the server closed the connection in the middle of its headers"};
  const bool probe_got_data = request_.sink == nullptr && received_ > 0;
  if (!speaks_http_ && (result == CURLE_OK || probe_got_data)) return {Status::Ok};
  return judge_failure(result);
}

Response Exchange::judge_failure(CURLcode result) const {
  const std::string cause = error_[0] != 0 ? error_.data() : curl_easy_strerror(result);
  if (refused_address_ && !answered_) return refused_as_private(*refused_address_);
  if (result == CURLE_OPERATION_TIMEDOUT) return {Status::TimedOut, "timed out"};
  if (result == CURLE_PEER_FAILED_VERIFICATION) return {Status::BadCertificate, cause};
  if (result == CURLE_SSL_CACERT_BADFILE) return {Status::Failed, cause};
  if (http_status_ != 0 || received_ > 0 || result == CURLE_PARTIAL_FILE) {
    return {Status::Incomplete,
            fmt::format("the transfer broke off after {}", count_of(received_, "byte"))};
  }
  if (const long code = response_code(handle()); !speaks_http_ && code >= 400) {
    return {status_of_ftp(code), fmt::format("FTP {}", code)};
  }
  if (result != CURLE_COULDNT_CONNECT) return {Status::Unreachable, cause};
  return {Status::Unreachable, has_proxy_ ? "could not connect to the proxy" : "could not connect"};
}

Reply Exchange::finish(CURLcode result) {
  if (sink_failure_) std::rethrow_exception(sink_failure_);
  Reply reply{judge(result), answered_ || result == CURLE_PEER_FAILED_VERIFICATION};
  reply.response.content_type = content_type_;
  reply.response.size = wants_body() ? received_ : announced_;
  reply.response.may_be_cut = speaks_http_ && !announced_ && !is_framed_;
  if (reply.response.ok() && wants_body()) begin_body();

  reply.permanent = http_status_ == 301 || http_status_ == 308;
  if (reply.permanent || http_status_ == 302 || http_status_ == 303 || http_status_ == 307) {
    reply.redirect = location_;
  }
  constexpr curl_off_t kYear = curl_off_t{365} * 24 * 3600;
  curl_off_t seconds = 0;
  curl_easy_getinfo(handle(), CURLINFO_RETRY_AFTER, &seconds);
  reply.retry_after = std::chrono::seconds(std::clamp<curl_off_t>(seconds, 0, kYear));
  return reply;
}

}  // namespace spacklint::fetch
