#pragma once

#include <string>
#include <vector>

#include "lint/config/configuration.h"
#include "lint/repo/index.h"
#include "lint/repo/layout.h"

namespace spacklint {

/// An external in a file of the checkout that is no environment. Sites link such files into Spack's
/// own scopes, so an environment may rely on one that it does not include.
struct ScopeExternal {
  std::string path;
  std::string package;
  Version version;
};

/// The externals with a version in all of the checkout's files that have a `packages` section,
/// whatever their names.
std::vector<ScopeExternal> scope_externals(const FileTree& files, const Discovery& checkout,
                                           const std::string& boundary);

/// Whether the configuration names a version that this external has, and its recipe lacks.
bool may_rely_on(const config::Configuration& configuration, const ScopeExternal& external,
                 const Index& index);

}  // namespace spacklint
