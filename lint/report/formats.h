#pragma once

#include <string>

#include "lint/report/output.h"

/// The renderers behind `output_formats()`.
namespace spacklint {

/// A finding's details, with labels for people in place of JSON's keys, and without those that
/// tell a reader nothing.
std::vector<std::pair<std::string, std::string>> details_in_words(const Finding& finding);

std::string render_full(const Report& report);
std::string render_concise(const Report& report);
std::string render_json(const Report& report);
std::string render_sarif(const Report& report);
std::string render_github(const Report& report);
std::string render_gitlab(const Report& report);
/// A test case for each subject. A finding belongs to the one that its `spec` detail names, or
/// else to its package.
std::string render_junit(const Report& report);
std::string render_markdown(const Report& report);
/// A block of Markdown in which no markup, link or mention of `text` is recognised.
std::string code_block(std::string_view text);

}  // namespace spacklint
