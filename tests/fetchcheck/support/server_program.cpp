#include "tests/fetchcheck/support/server_program.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>

#include "lint/base/error.h"

namespace spacklint::test {
namespace {

bool accepts_connections(int port) {
  const Descriptor client(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  return ::connect(client.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

ServerProgram ServerProgram::ftp(const std::string& folder) {
  return {"ftp",
          {"/usr/bin/python3", SPACKLINT_SOURCE_DIR "/tests/fetchcheck/support/ftp_server.py",
           "PORT", folder}};
}

ServerProgram ServerProgram::http2(const std::string& folder, const Certificate& certificate) {
  return {"https",
          {"/usr/sbin/nghttpd", "--address=127.0.0.1", "--htdocs=" + folder, "PORT",
           certificate.key, certificate.file}};
}

ServerProgram::ServerProgram(std::string scheme, std::vector<std::string> command)
    : scheme_(std::move(scheme)) {
  std::vector<char*> arguments;
  for (std::string& word : command) {
    if (word == "PORT") word = std::to_string(port_.number);
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);
  bool runs =
      ::posix_spawn(&child_, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0;
  while (runs && !accepts_connections(port_.number)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    runs = ::waitpid(child_, nullptr, WNOHANG) == 0;
  }
  if (!runs) throw Error(command[0] + " did not start; run ci/packages --install test");
}

ServerProgram::~ServerProgram() {
  ::kill(child_, SIGKILL);
  ::waitpid(child_, nullptr, 0);
}

std::string ServerProgram::url(const std::string& path) const {
  return fmt::format("{}://127.0.0.1:{}{}", scheme_, port_.number, path);
}

}  // namespace spacklint::test
