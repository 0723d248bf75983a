#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "lint/base/descriptor.h"

namespace spacklint::test {

/// A loopback port that is held, and refuses connections until someone listens on it.
struct LoopbackPort {
  LoopbackPort();
  Descriptor socket;
  int number = 0;
};

/// The files of a certificate and its key.
struct Certificate {
  std::string file;
  std::string key;
};

struct HttpRequest {
  std::string method;
  std::string path;
  /// The request's headers, by their names in lower case.
  std::map<std::string, std::string> headers;
  bool secure = false;
};

struct Answer {
  enum class Then : std::uint8_t { Finish, HangUp, Stall };

  std::string body;
  int status = 200;
  std::vector<std::string> headers;
  /// What the server does after it starts to answer. Unless this is `Finish`, it sends only half of
  /// the body.
  Then then = Then::Finish;
  bool chunked = false;
  std::chrono::milliseconds delay{0};

  static Answer with_status(int status) { return {.status = status}; }
  static Answer redirect(int status, const std::string& to) {
    return {.status = status, .headers = {"Location: " + to}};
  }
  static Answer web_page() {
    return {"<!DOCTYPE html>\n<html>Buy now</html>", 200, {"Content-Type: text/html"}};
  }
};

/// An HTTP/1.1 server on loopback that misbehaves as told. Unknown paths give 404.
class HttpServer {
 public:
  using Handler = std::function<Answer(const HttpRequest&)>;

  HttpServer();
  ~HttpServer();

  /// Makes the server accept TLS too, on the same port.
  void offer_tls(const Certificate& certificate);
  /// Sets the handler for requests of `path`. The path `*` matches all paths that have no handler.
  void on(const std::string& path, Handler handler);
  /// Gives the `answers` in turn to requests of `path`, and then repeats the last one.
  void on(const std::string& path, std::vector<Answer> answers);
  void serve(const std::string& path, Answer answer) { on(path, std::vector{std::move(answer)}); }

  int port() const { return port_.number; }
  std::string url(const std::string& path = "") const;
  std::string https_url(const std::string& path = "") const;

  std::vector<HttpRequest> requests() const;
  std::vector<std::string> paths() const;
  int connections() const { return connections_; }
  /// The most requests that were waiting for their answer at one time.
  int most_at_once() const { return most_at_once_; }

 private:
  class Connection;
  void converse(int socket);
  Answer answer(const HttpRequest& request);

  LoopbackPort port_;
  mutable std::mutex mutex_;
  std::shared_ptr<void> tls_;
  std::map<std::string, Handler> handlers_;
  std::vector<HttpRequest> requests_;
  int waiting_ = 0;
  std::atomic<int> most_at_once_ = 0;
  std::atomic<int> connections_ = 0;
  std::list<Descriptor> sockets_;
  std::list<std::jthread> conversations_;
  std::thread acceptor_;
};

}  // namespace spacklint::test
