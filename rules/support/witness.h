#pragma once

#include <span>
#include <string>
#include <string_view>

#include "lint/recipe/directives.h"
#include "lint/report/finding.h"

namespace spacklint {

/// The anonymous spec that has `version`, unless that is null, and all else that `conditions` ask.
std::string witness_spec(const VersionDirective* version, std::span<const SpecText> conditions);

/// Gives a finding the anonymous `spec`, under its package's name, as the detail `witness`.
void add_witness(Finding& finding, const std::string& spec);

/// `+name`, `~name` or `name=value`.
std::string variant_spec(std::string_view name, std::string_view value);

}  // namespace spacklint
