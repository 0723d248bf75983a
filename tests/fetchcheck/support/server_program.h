#pragma once

#include <string>
#include <vector>

#include "tests/fetchcheck/support/http_server.h"

namespace spacklint::test {

/// Another project's server, running on loopback for as long as this object lives.
class ServerProgram {
 public:
  /// pyftpdlib, serving `folder`.
  static ServerProgram ftp(const std::string& folder);
  /// nghttpd, which speaks nothing but HTTP/2.
  static ServerProgram http2(const std::string& folder, const Certificate& certificate);
  ~ServerProgram();

  std::string url(const std::string& path = "") const;

 private:
  /// The argument `PORT` stands for the port. Returns once the program listens.
  ServerProgram(std::string scheme, std::vector<std::string> command);

  std::string scheme_;
  LoopbackPort port_;
  pid_t child_ = -1;
};

}  // namespace spacklint::test
