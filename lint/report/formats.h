#pragma once

#include <string>

#include "lint/report/output.h"

/// The renderers behind `output_formats()`.
namespace spacklint {

std::string render_full(const Report& report);
std::string render_concise(const Report& report);
std::string render_json(const Report& report);

}  // namespace spacklint
