#include "server/protocol.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstdio>
#include <iostream>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint::server {
namespace {

constexpr std::size_t kMessageBytes = std::size_t{64} << 20;
constexpr int kMessageDepth = 100;

/// How many UTF-16 units the character takes that starts with this UTF-8 byte. It is 0 for a
/// continuation byte.
int units_of(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  return (value & 0xC0U) == 0x80 ? 0 : value >= 0xF0 ? 2 : 1;
}

bool ends_line(std::string_view text, std::size_t at) {
  return text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"));
}

std::size_t start_of(std::string_view text) {
  return text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

Json position_at(std::string_view text, std::size_t offset) {
  int line = 0;
  int character = 0;
  std::size_t at = start_of(text);
  // Without a carriage return, whole lines can be counted, which is many times as quick.
  if (const std::string_view before = text.substr(0, offset); !contains(before, "\r")) {
    for (std::size_t end = 0; (end = before.find('\n', at)) != std::string_view::npos; at = end + 1)
      ++line;
  }
  for (; at < std::min(offset, text.size()); ++at) {
    const bool is_end = ends_line(text, at);
    line += is_end ? 1 : 0;
    character = is_end ? 0 : character + units_of(text[at]);
  }
  return {{"line", line}, {"character", character}};
}

}  // namespace

std::optional<Json> read_message() {
  constexpr std::string_view kLength = "content-length:";
  std::size_t length = SIZE_MAX;
  for (std::string line; std::getline(std::cin, line) && !trim(line).empty();) {
    // Search the whole line, since after a message of the wrong length the next header starts in
    // the middle of a line.
    const std::size_t name = to_lower(line).rfind(kLength);
    if (name == std::string::npos) continue;
    const std::string_view digits = trim(std::string_view(line).substr(name + kLength.size()));
    std::from_chars(digits.data(), digits.data() + digits.size(), length);
  }
  if (!std::cin) return std::nullopt;
  if (length > kMessageBytes) return Json(Json::value_t::discarded);
  std::string body(length, '\0');
  if (!std::cin.read(body.data(), std::ssize(body))) return std::nullopt;
  const auto is_shallow = [](int depth, Json::parse_event_t, Json&) {
    return depth < kMessageDepth;
  };
  return Json::parse(body, is_shallow, false);
}

void write_message(Json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  const std::string whole = fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
  // A failed write is ignored. If the client has gone, standard input ends too, which stops the
  // server.
  if (std::fwrite(whole.data(), 1, whole.size(), stdout) == whole.size()) std::fflush(stdout);
}

void notify(std::string_view method, Json params) {
  write_message({{"method", method}, {"params", std::move(params)}});
}

void show_warning(const std::string& text) {
  notify("window/showMessage", {{"type", 2}, {"message", "spacklint: " + text}});
}

std::string path_of_uri(std::string_view uri) {
  // RFC 8089 lets a local file's URI have no host, an empty one, `localhost` or the machine's name.
  static const Regex kStart(R"((?i)^file:(?://([^/]*))?(?=/))");
  std::array<char, 256> own{};
  ::gethostname(own.data(), own.size() - 1);
  const auto start = kStart.search(uri);
  if (!start || !is_one_of(to_lower((*start)[1]), {"", "localhost", to_lower(own.data())}))
    return "";
  std::string path;
  for (std::size_t at = (*start)[0].size(); at < uri.size(); ++at) {
    const std::string digits(uri.substr(at + 1, 2));
    const bool is_escape = uri[at] == '%' && digits.size() == 2 && is_hexadecimal(digits);
    path += is_escape ? static_cast<char>(std::stoi(digits, nullptr, 16)) : uri[at];
    at += is_escape ? 2 : 0;
  }
  return absolute_path(path);
}

Json Client::capability(const char* pointer) const {
  const Json::json_pointer at(pointer);
  return capabilities.contains(at) ? capabilities.at(at) : Json();
}

std::string Client::uri_of(const std::string& path) const {
  return uris.contains(path) ? uris.at(path) : "file://" + percent_encoded(path);
}

std::uint32_t offset_at(std::string_view text, const Json& position) {
  std::size_t at = start_of(text);
  for (auto lines = position.at("line").get<std::int64_t>(); lines > 0 && at < text.size(); ++at)
    lines -= ends_line(text, at) ? 1 : 0;
  auto units = position.at("character").get<std::int64_t>();
  for (; at < text.size() && text[at] != '\n' && text[at] != '\r'; ++at) {
    if (units <= 0 && units_of(text[at]) > 0) break;
    units -= units_of(text[at]);
  }
  return at;
}

Json range_of(std::string_view text, Span span) {
  return {{"start", position_at(text, span.begin)}, {"end", position_at(text, span.end)}};
}

}  // namespace spacklint::server
