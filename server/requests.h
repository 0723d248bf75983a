#pragma once

#include <functional>
#include <string>

#include "server/project.h"
#include "server/protocol.h"

/// What the server answers about an open file. Each may throw Refusal, Error, or JSON's exceptions.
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
/// Any other client takes only commands for an answer, and the server has none.
bool takes_code_actions(const Client& client);

}  // namespace spacklint::server
