#pragma once

#include <sys/socket.h>

#include <cstdint>
#include <string>
#include <vector>

namespace spacklint::fetch {

/// Whether a numeric address is loopback, private, link-local or otherwise not on the public
/// internet, also when an IPv6 address wraps it. True for text that is no address.
bool is_private_address(const std::string& address);

/// The numeric form of a socket's address.
std::string numeric_address(const sockaddr& address, socklen_t length);

/// What the name service says of a host.
struct HostLookup {
  /// `Failed` means that the name service did not answer, so the host may or may not exist.
  enum class Result : std::uint8_t { Found, NoSuchHost, Failed };
  Result result = Result::Failed;
  std::vector<std::string> addresses;
};

/// Resolves a host name to its addresses. It may block for seconds.
HostLookup look_up_host(const std::string& host);

}  // namespace spacklint::fetch
