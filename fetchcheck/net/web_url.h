#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace spacklint::fetch {

/// An http, https or ftp URL, as libcurl understands it.
struct WebUrl {
  std::string text;
  std::string scheme;
  /// The host name in lower case, or an address. An IPv6 address has no brackets.
  std::string host;
  int port = 0;
  /// The host, and its port if that is not the scheme's own. Limits apply to each server.
  std::string server;

  /// Parses an http, https or ftp URL. Returns nothing for any other scheme, and for text that is
  /// no URL.
  static std::optional<WebUrl> parse(const std::string& text);
  /// Where a redirect from here to `location` leads.
  std::optional<WebUrl> follow(const std::string& location) const;
};

/// The lower-case text before `://`; empty if there is none.
std::string scheme_of(std::string_view url);

/// `url` without a user name and password, so that it can be shown.
std::string without_credentials(std::string_view url);

/// Whether `host` is `domain` or lies below it.
bool is_in_domain(std::string_view host, std::string_view domain);

/// Turns an absolute path into a `file:` URL.
std::string file_url(std::string_view path);
/// Turns a `file:` URL into an absolute path.
std::optional<std::string> path_of_file_url(const std::string& url);

/// The proxy that the environment names for `url`; empty for a direct connection.
std::string proxy_for(const WebUrl& url);

}  // namespace spacklint::fetch
