#pragma once

#include "lint/facts/concrete_graph.h"
#include "lint/report/finding.h"

/// Where Spack puts installed packages, and what it leaves in their `.spack` folders.
namespace spacklint::installed {

/// Whether Spack has left a concrete spec in the folder.
bool is_prefix(const std::string& folder);

/// The prefixes at or below the folders, sorted and without links in their paths. What may be one
/// and cannot be told is added to `account`. Throws Error if a folder has no prefix.
std::vector<std::string> find_prefixes(const std::vector<std::string>& folders,
                                       std::vector<Finding>& account);

/// The installed package is the first node. Throws Error.
ConcreteGraph read_installed_spec(const std::string& prefix);

/// The copy that Spack kept of the recipe; empty if there is none.
std::string kept_recipe(const std::string& prefix, const ConcreteNode& package);

/// The `CMakeCache.txt` that Spack kept of the build; empty if there is none.
std::string kept_cmake_cache(const std::string& prefix);

/// What the build printed, and the file that holds it. Throws Error.
std::pair<std::string, std::string> read_build_output(const std::string& prefix);

}  // namespace spacklint::installed
