#include "tests/fetchcheck/support/http_server.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <openssl/ssl.h>

#include <csignal>

#include "lint/base/error.h"
#include "lint/base/strings.h"

namespace spacklint::test {

LoopbackPort::LoopbackPort() : socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t length = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  const int yes = 1;
  if (::bind(socket.get(), generic, length) != 0 ||
      ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
      ::getsockname(socket.get(), generic, &length) != 0) {
    throw Error("no port on loopback");
  }
  number = ntohs(address.sin_port);
}

class HttpServer::Connection {
 public:
  explicit Connection(int socket) : socket_(socket) {}
  ~Connection() { ::shutdown(socket_, SHUT_RDWR); }

  bool opens_with_tls() const {
    constexpr char kHandshake = 0x16;
    char first = 0;
    return ::recv(socket_, &first, 1, MSG_PEEK) == 1 && first == kHandshake;
  }

  bool accept_tls(SSL_CTX* context) {
    tls_.reset(SSL_new(context));
    return SSL_set_fd(tls_.get(), socket_) == 1 && SSL_accept(tls_.get()) == 1;
  }

  std::optional<HttpRequest> read_request() {
    std::string head;
    for (char c = 0; !head.ends_with("\r\n\r\n"); head += c) {
      if ((tls_ ? SSL_read(tls_.get(), &c, 1) : ::read(socket_, &c, 1)) != 1) return std::nullopt;
    }
    const auto lines = split(trim(head), '\n');
    const auto words = split_words(lines[0]);
    HttpRequest request{std::string(words[0]), std::string(words[1]), {}, tls_ != nullptr};
    for (auto line = lines.begin() + 1; line != lines.end(); ++line) {
      const std::size_t colon = line->find(':');
      request.headers[to_lower(line->substr(0, colon))] = trim(line->substr(colon + 1));
    }
    return request;
  }

  void write(const Answer& answer) {
    const bool whole = answer.then == Answer::Then::Finish;
    const std::string body = answer.body.substr(0, answer.body.size() / (whole ? 1 : 2));
    std::string text = fmt::format("HTTP/1.1 {} Status\r\n", answer.status);
    for (const std::string& header : answer.headers) text += header + "\r\n";
    text += answer.chunked ? fmt::format("Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{}\r\n{}",
                                         body.size(), body, whole ? "0\r\n\r\n" : "")
                           : fmt::format("Content-Length: {}\r\n\r\n{}", answer.body.size(), body);
    // A failed write is ignored, because the client may have hung up.
    std::ignore = tls_ ? SSL_write(tls_.get(), text.data(), static_cast<int>(text.size()))
                       : ::write(socket_, text.data(), text.size());
  }

 private:
  int socket_;
  std::unique_ptr<SSL, decltype(&SSL_free)> tls_{nullptr, SSL_free};
};

HttpServer::HttpServer() {
  std::signal(SIGPIPE, SIG_IGN);
  ::listen(port_.socket.get(), SOMAXCONN);
  acceptor_ = std::thread([this] {
    while (Descriptor socket{::accept4(port_.socket.get(), nullptr, nullptr, SOCK_CLOEXEC)}) {
      ++connections_;
      conversations_.emplace_back([this, number = socket.get()] { converse(number); });
      sockets_.push_back(std::move(socket));
    }
  });
}

HttpServer::~HttpServer() {
  ::shutdown(port_.socket.get(), SHUT_RDWR);
  acceptor_.join();
  for (const Descriptor& socket : sockets_) ::shutdown(socket.get(), SHUT_RDWR);
}

void HttpServer::offer_tls(const Certificate& certificate) {
  SSL_CTX* context = SSL_CTX_new(TLS_server_method());
  SSL_CTX_use_certificate_chain_file(context, certificate.file.c_str());
  SSL_CTX_use_PrivateKey_file(context, certificate.key.c_str(), SSL_FILETYPE_PEM);
  const std::lock_guard lock(mutex_);
  tls_ = std::shared_ptr<SSL_CTX>(context, SSL_CTX_free);
}

void HttpServer::on(const std::string& path, Handler handler) {
  const std::lock_guard lock(mutex_);
  handlers_[path] = std::move(handler);
}

void HttpServer::on(const std::string& path, std::vector<Answer> answers) {
  const auto asked = std::make_shared<std::atomic<std::size_t>>(0);
  on(path, [asked, answers = std::move(answers)](const HttpRequest&) {
    return answers[std::min((*asked)++, answers.size() - 1)];
  });
}

std::string HttpServer::url(const std::string& path) const {
  return fmt::format("http://127.0.0.1:{}{}", port(), path);
}

std::string HttpServer::https_url(const std::string& path) const {
  return url(path).insert(4, "s");
}

std::vector<HttpRequest> HttpServer::requests() const {
  const std::lock_guard lock(mutex_);
  return requests_;
}

std::vector<std::string> HttpServer::paths() const {
  std::vector<std::string> all;
  for (const HttpRequest& request : requests()) all.push_back(request.path);
  return all;
}

Answer HttpServer::answer(const HttpRequest& request) {
  std::unique_lock lock(mutex_);
  requests_.push_back(request);
  most_at_once_ = std::max<int>(most_at_once_, ++waiting_);
  const auto found = handlers_.find(handlers_.contains(request.path) ? request.path : "*");
  const Handler handler = found != handlers_.end() ? found->second : nullptr;
  lock.unlock();
  Answer result = handler ? handler(request) : Answer::with_status(404);
  std::this_thread::sleep_for(result.delay);
  lock.lock();
  --waiting_;
  return result;
}

void HttpServer::converse(int socket) {
  Connection connection(socket);
  if (connection.opens_with_tls()) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<void> context = tls_;
    lock.unlock();
    if (!context || !connection.accept_tls(static_cast<SSL_CTX*>(context.get()))) return;
  }
  while (const std::optional<HttpRequest> request = connection.read_request()) {
    const Answer result = answer(*request);
    connection.write(result);
    if (result.then == Answer::Then::HangUp) return;
  }
}

}  // namespace spacklint::test
