#pragma once

#include <set>
#include <string>
#include <string_view>

#include "lint/report/finding.h"

/// What a finding says is lacking, and whether a misspelling explains that.
namespace spacklint {

using PackageNames = std::set<std::string, std::less<>>;

/// The first name that a message quotes, or "".
std::string_view quoted_in(std::string_view message);

/// The package that the finding says does not exist, or lacks a version or a variant. Returns ""
/// for any other finding.
std::string_view package_lacking(const Finding& finding);
/// The package that the finding says does not exist. Returns "" for any other finding.
std::string_view package_missing(const Finding& finding);

/// Whether `name` is so close to `meant` that it is likelier a misspelling than another package.
bool is_slip_for(std::string_view name, std::string_view meant);
/// Whether the finding is about a misspelt name, which is a fault even if the repositories are the
/// wrong ones. The names in `absent` are taken to be real packages, and never count as misspelt.
bool is_typo(const Finding& finding, const PackageNames& absent);

}  // namespace spacklint
