#pragma once

#include <string>
#include <vector>

#include "lint/config/configuration.h"
#include "lint/repo/repository.h"

/// Finding repositories as Spack would, by reading files only.
namespace spacklint {

/// One entry of a `repos` section.
struct NamedRepository {
  /// The entry's key, or the last folder of its path if `repos` is a list.
  std::string name;
  /// The root folders of the entry's repositories. Empty if none was found.
  std::vector<std::string> roots;
  /// The path as it is written, if it stays inside the checkout.
  std::string local_path{};

  /// Whether the entry stands for `repository`. An entry whose path leads to no repository is
  /// matched by its name: the namespace, the repository's folder, or the folder above `spack_repo`.
  bool stands_for(const Repository& repository) const;
};

/// The entries of the configuration's `repos`, highest priority first. With `uses_host`,
/// environment variables and Spack's git clones are used to find them.
std::vector<NamedRepository> repositories_named_in(const FileTree& files,
                                                   const config::Configuration& configuration,
                                                   bool uses_host);

/// The root folders of the repositories that the user's own Spack is configured with, highest
/// priority first.
std::vector<std::string> repositories_of_users_spack();

}  // namespace spacklint
