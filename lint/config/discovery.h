#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lint/config/configuration.h"
#include "lint/repo/layout.h"

namespace spacklint::config {

/// The files that one Configuration starts from.
struct Origin {
  std::vector<std::string> paths;
  /// The folder outside which nothing is read: the checkout that the files lie in, or else the
  /// current folder or the one that was named.
  std::string boundary;
  /// The folders that were given with `--scope`.
  std::vector<std::string> scopes{};

  Configuration open(const FileTree& files) const { return {files, paths, boundary, scopes}; }
};

/// The Spack configuration files that are found at or below some paths.
struct FoundConfiguration {
  FoundConfiguration(const FileTree& files, const std::vector<std::string>& paths,
                     const PathTest& skipped, const std::vector<std::string>& scopes = {});

  /// The configurations to check: each environment, each scope that no other origin includes, and
  /// each file that describes a repository.
  std::vector<Origin> origins;

  /// A file that is not checked, although it may be Spack's or the user named it.
  struct PassedOver {
    std::string path;
    std::string_view reason;
    /// Whether skipping the file is an error: the user named it, and it is not recognisable as a
    /// template or as another tool's file.
    bool is_failure = false;
  };
  std::vector<PassedOver> passed_over;

  /// Whether any file at or below `path` was examined as configuration, even if it turned out not
  /// to be Spack's.
  bool has_candidate_within(const std::string& path) const;

 private:
  std::vector<std::string> candidates_;
};

/// Throws Error unless each of `scopes` is a folder with some file of Spack's configuration.
void require_scopes(const FileTree& files, const std::vector<std::string>& scopes);

/// The folder outside which no included file is read, for a configuration at or below `given`.
std::string boundary_for(const FileTree& files, const std::string& given);

}  // namespace spacklint::config
