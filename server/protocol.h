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

/// A request that is answered with an error.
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

/// The next message of standard input: discarded JSON if it is malformed, nothing at the end.
std::optional<Json> read_message();
void write_message(Json message);
void notify(std::string_view method, Json params);
/// A warning for the user's eyes.
void show_warning(const std::string& text);

/// Empty unless it is a local file's.
std::string path_of_uri(std::string_view uri);

/// What the client has said of itself.
struct Client {
  /// Its `capabilities.textDocument`.
  Json capabilities;
  /// By path, how it spelt the URI of each file that it has opened. A client may compare them as
  /// text.
  std::map<std::string, std::string> uris;

  /// The capability at a JSON pointer such as `/rename/prepareSupport`; null if it is not declared.
  Json capability(const char* pointer) const;
  std::string uri_of(const std::string& path) const;
};

/// Positions count in UTF-16. One past the end of a line or of the text stands for that end.
std::uint32_t offset_at(std::string_view text, const Json& position);
Json range_of(std::string_view text, Span span);

}  // namespace spacklint::server
