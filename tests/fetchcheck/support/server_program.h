#pragma once

#include <string>
#include <vector>

#include "tests/fetchcheck/support/http_server.h"

namespace spacklint::test {

/// Another project's server, running on loopback for as long as this object lives.
class ServerProgram {
 public:
  /// Starts an FTP server, pyftpdlib, that serves `folder`.
  static ServerProgram ftp(const std::string& folder);
  /// Starts nghttpd, which serves `folder` over HTTP/2 only.
  static ServerProgram http2(const std::string& folder, const Certificate& certificate);
  ~ServerProgram();

  std::string url(const std::string& path = "") const;

 private:
  /// Starts `command`, with the argument `PORT` replaced by the port, and waits until it listens.
  ServerProgram(std::string scheme, std::vector<std::string> command);

  std::string scheme_;
  LoopbackPort port_;
  pid_t child_ = -1;
};

}  // namespace spacklint::test
