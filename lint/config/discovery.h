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
  /// The checkout that they lie in, or else the folder that was named.
  std::string boundary;
  /// Those of `--scope`.
  std::vector<std::string> scopes{};

  Configuration open(const FileTree& files) const { return {files, paths, boundary, scopes}; }
};

/// The configuration at or below some paths.
struct FoundConfiguration {
  FoundConfiguration(const FileTree& files, const std::vector<std::string>& paths,
                     const PathTest& skipped, const std::vector<std::string>& scopes = {});

  /// Each environment, each scope that none of the others includes, and each repository's file.
  std::vector<Origin> origins;

  /// A file that may be Spack's or that the user named, and that is part of no origin.
  struct PassedOver {
    std::string path;
    std::string_view reason;
    /// The user named it, and it cannot be told to be a template or another tool's file.
    bool is_failure = false;
  };
  std::vector<PassedOver> passed_over;

  /// Whether a file there was looked at as configuration, even if it turned out not to be Spack's.
  bool has_candidate_within(const std::string& path) const;

 private:
  std::vector<std::string> candidates_;
};

/// Throws Error unless each of `scopes` is a folder with some file of Spack's configuration.
void require_scopes(const FileTree& files, const std::vector<std::string>& scopes);

/// The folder beyond which nothing is read on behalf of a file at or below `given`.
std::string boundary_for(const FileTree& files, const std::string& given);

}  // namespace spacklint::config
