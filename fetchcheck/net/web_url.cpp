#include "fetchcheck/net/web_url.h"

#include <curl/curl.h>

#include <cstdlib>
#include <memory>

#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

class UrlHandle {
 public:
  bool set(const std::string& text, unsigned flags = 0) {
    return text.find('\0') == std::string::npos &&
           curl_url_set(handle_.get(), CURLUPART_URL, text.c_str(), flags) == CURLUE_OK;
  }

  std::string get(CURLUPart part, unsigned flags = 0) const {
    char* value = nullptr;
    if (curl_url_get(handle_.get(), part, &value, flags) != CURLUE_OK) return "";
    return std::unique_ptr<char, decltype(&curl_free)>(value, curl_free).get();
  }

  std::optional<WebUrl> web_url() const {
    WebUrl url{get(CURLUPART_URL), get(CURLUPART_SCHEME), to_lower(get(CURLUPART_HOST))};
    if (!is_one_of(url.scheme, {"http", "https", "ftp"}) || url.host.empty()) return std::nullopt;
    url.port = std::stoi(get(CURLUPART_PORT, CURLU_DEFAULT_PORT));
    const std::string own_port = get(CURLUPART_PORT, CURLU_NO_DEFAULT_PORT);
    url.server = own_port.empty() ? url.host : url.host + ":" + own_port;
    if (url.host.starts_with('[')) url.host = url.host.substr(1, url.host.size() - 2);
    return url;
  }

 private:
  std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> handle_{curl_url(), curl_url_cleanup};
};

/// The value of a proxy variable such as `https_proxy`. As in Python's urllib, and so in Spack, the
/// name may be in lower or upper case, and the lower-case one wins.
std::string proxy_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr) value = std::getenv(to_upper(name).c_str());
  return value == nullptr ? "" : value;
}

}  // namespace

std::optional<WebUrl> WebUrl::parse(const std::string& text) {
  UrlHandle handle;
  return handle.set(text) ? handle.web_url() : std::nullopt;
}

std::optional<WebUrl> WebUrl::follow(const std::string& location) const {
  UrlHandle handle;
  const bool valid = handle.set(text) && handle.set(location, CURLU_ALLOW_SPACE | CURLU_URLENCODE);
  return valid ? handle.web_url() : std::nullopt;
}

std::string scheme_of(std::string_view url) {
  const std::size_t end = url.find("://");
  return end == std::string_view::npos ? "" : to_lower(url.substr(0, end));
}

std::string without_credentials(std::string_view url) {
  const std::size_t scheme_end = url.find("://");
  if (scheme_end == std::string_view::npos) return std::string(url);
  const std::size_t begin = scheme_end + 3;
  const std::size_t at = url.substr(0, url.find_first_of("/?#", begin)).rfind('@');
  std::string result(url);
  if (at != std::string_view::npos && at >= begin) result.erase(begin, at + 1 - begin);
  return result;
}

bool is_in_domain(std::string_view host, std::string_view domain) {
  const std::string name = to_lower(domain.substr(domain.starts_with('.') ? 1 : 0));
  return !name.empty() && (host == name || host.ends_with("." + name));
}

std::string file_url(std::string_view path) {
  std::string url = "file://";
  for (const std::string_view part : split(path.substr(1), '/')) {
    const std::unique_ptr<char, decltype(&curl_free)> escaped(
        curl_easy_escape(nullptr, std::string(part).c_str(), 0), curl_free);
    url.append("/").append(escaped.get());
  }
  return url;
}

std::optional<std::string> path_of_file_url(const std::string& url) {
  UrlHandle handle;
  if (scheme_of(url) != "file" || !handle.set(url, CURLU_ALLOW_SPACE)) return std::nullopt;
  return handle.get(CURLUPART_PATH, CURLU_URLDECODE);
}

std::string proxy_for(const WebUrl& url) {
  const std::string exceptions = proxy_variable("no_proxy");
  for (const std::string_view entry : split(exceptions, ',')) {
    const std::string_view name = trim(entry);
    if (name == "*" || is_in_domain(url.host, name) || is_in_domain(url.server, name)) return "";
  }
  const std::string proxy = proxy_variable(url.scheme + "_proxy");
  return proxy.empty() ? proxy_variable("all_proxy") : proxy;
}

}  // namespace spacklint::fetch
