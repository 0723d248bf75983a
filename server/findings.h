#pragma once

#include <string>
#include <vector>

#include "server/project.h"
#include "server/protocol.h"

namespace spacklint::server {

/// The findings that `check` would report in an open file once it is saved. For a recipe with a
/// syntax error, they include what can be told from its intact lines. They have fixes only if
/// `with_fixes` is set.
std::vector<Finding> live_findings(Project& project, const OpenTexts& texts,
                                   const std::string& path, bool with_fixes);

/// A file's text from the editor if it is open, and otherwise from the disk. Empty if it cannot be
/// read.
std::string text_of(const OpenTexts& texts, const std::string& path);

/// Converts a finding to a Diagnostic of the protocol. `text` is the text of the finding's file.
Json diagnostic_of(const Client& client, const Finding& finding, std::string_view text);

}  // namespace spacklint::server
