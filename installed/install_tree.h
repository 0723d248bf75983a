#pragma once

#include "lint/facts/concrete_graph.h"
#include "lint/report/finding.h"

/// Where Spack puts installed packages, and what it leaves in their `.spack` folders.
namespace spacklint::installed {

/// Whether Spack has left a concrete spec in the folder.
bool is_prefix(const std::string& folder);

/// Returns the prefixes at or below the folders, sorted and with symbolic links resolved. A folder
/// that may be a prefix but cannot be checked gets a finding in `account`. Throws Error if one of
/// `folders` holds no prefix.
std::vector<std::string> find_prefixes(const std::vector<std::string>& folders,
                                       std::vector<Finding>& account);

/// Reads the prefix's `spec.json`, whose first node is the installed package. Throws Error if the
/// file is missing or invalid.
ConcreteGraph read_installed_spec(const std::string& prefix);

/// The path of the copy of the recipe that Spack kept in the prefix; empty if there is none.
std::string kept_recipe(const std::string& prefix, const ConcreteNode& package);

/// The path of the build's `CMakeCache.txt` that Spack kept in the prefix; empty if there is none.
std::string kept_cmake_cache(const std::string& prefix);

/// Returns the text of the build's log, and then the log's path. Throws Error if it cannot be read.
std::pair<std::string, std::string> read_build_output(const std::string& prefix);

}  // namespace spacklint::installed
