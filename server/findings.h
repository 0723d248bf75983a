#pragma once

#include <string>
#include <vector>

#include "server/project.h"
#include "server/protocol.h"

namespace spacklint::server {

/// What `check` would report in an open file once it is saved. In a recipe with a syntax error,
/// also what can be told from its other lines. Without `with_fixes`, none has a fix.
std::vector<Finding> live_findings(Project& project, const OpenTexts& texts,
                                   const std::string& path, bool with_fixes);

/// A file's text as the editor has it; empty if it cannot be read.
std::string text_of(const OpenTexts& texts, const std::string& path);

/// `text` is that of the finding's file.
Json diagnostic_of(const Client& client, const Finding& finding, std::string_view text);

}  // namespace spacklint::server
