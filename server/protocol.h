#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "lint/source/source_file.h"

/// The language server. This file has the Language Server Protocol's framing, paths and positions.
namespace spacklint::server {

using Json = nlohmann::json;

/// Thrown to answer a request with an error response.
struct Refusal {
  enum class Code : std::int32_t {
    Unparsable = -32700,
    InvalidRequest = -32600,
    UnknownMethod = -32601,
    InvalidParams = -32602,
    NotInitialized = -32002,
    Cancelled = -32800,
    Failed = -32803,
  };
  Code code;
  std::string message;
};

/// Reads the next message from standard input. Returns a `discarded` JSON value if the message is
/// malformed, and nothing at the end of the input.
std::optional<Json> read_message();
void write_message(Json message);
void notify(std::string_view method, Json params);
/// Asks the editor to show a warning to the user.
void show_warning(const std::string& text);

/// The absolute path of a `file:` URI; empty unless the URI names a local file.
std::string path_of_uri(std::string_view uri);

/// What the client has said of itself.
struct Client {
  /// The `capabilities.textDocument` object that the client sent in `initialize`.
  Json capabilities;
  /// The URI of each file that the client has opened, as the client spelt it, keyed by path. A
  /// client may compare URIs as plain text.
  std::map<std::string, std::string> uris;

  /// The capability at a JSON pointer such as `/rename/prepareSupport`; null if it is not declared.
  Json capability(const char* pointer) const;
  std::string uri_of(const std::string& path) const;
};

/// Converts a position of the protocol, which counts UTF-16 units, to a byte offset. A position
/// beyond the end of a line or of the text stands for that end.
std::uint32_t offset_at(std::string_view text, const Json& position);
Json range_of(std::string_view text, Span span);

}  // namespace spacklint::server
