#pragma once

#include <string>
#include <vector>

#include "lint/config/configuration.h"

/// Finding repositories as Spack would, by reading files only.
namespace spacklint {

/// One entry of a `repos` section.
struct NamedRepository {
  /// Its key, or in a list its last folder.
  std::string name;
  /// Empty if it is not at hand.
  std::vector<std::string> roots;
  /// The path as it is written, if it stays inside the checkout.
  std::string local_path{};
};

/// Highest priority first. With `uses_host`, the host's variables and Spack's clones count too.
std::vector<NamedRepository> repositories_named_in(const FileTree& files,
                                                   const config::Configuration& configuration,
                                                   bool uses_host);

/// The roots of those that the user's Spack has, highest priority first.
std::vector<std::string> repositories_of_users_spack();

}  // namespace spacklint
