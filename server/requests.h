#pragma once

#include <functional>
#include <string>

#include "server/project.h"
#include "server/protocol.h"

/// A request about an open file, with all that its handler needs. A handler may throw Refusal,
/// Error, or the JSON library's exceptions.
namespace spacklint::server {

struct Request {
  const Client& client;
  Project& project;
  const OpenTexts& texts;
  const std::string& path;
  const Json& params;
  /// The findings that the editor has for the file.
  const std::vector<Finding>& shown;
  /// Throws Refusal if the client no longer wants the answer.
  std::function<void()> heed_cancellation;

  const std::string& text() const { return texts.at(path); }
};

Json complete(const Request& request);
Json hover(const Request& request);
Json find_definition(const Request& request);
Json find_references(const Request& request);
Json prepare_rename(const Request& request);
Json rename_variant(const Request& request);
Json code_actions(const Request& request);
/// Whether the client accepts code actions with edits. Other clients accept only commands as an
/// answer, and the server has none.
bool takes_code_actions(const Client& client);

}  // namespace spacklint::server
