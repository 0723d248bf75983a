#pragma once

#include <span>

#include "fetchcheck/urls/url_check.h"

/// URLs that work, but have a better address.
namespace spacklint::fetch {

/// `url`, which starts with `http:`, as an https URL.
std::string with_https(std::string_view url);

/// Whether the recipe spells the link from its scheme on, and not through a shorthand like `pypi`.
bool is_written_out(const Link& link);

/// Adds the `moved-url` and `https-available` findings: one for each text that links are made from,
/// with a fix if one edit of that text serves all of them.
void report_relocated(std::span<const CheckedSource> checked, RunReport& report);

}  // namespace spacklint::fetch
