#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "driver/loose_recipes.h"
#include "driver/scope_externals.h"
#include "lint/config/discovery.h"
#include "lint/repo/workspace.h"
#include "lint/solve/catalog.h"

namespace spacklint {

/// Works out which recipes a configuration is used with.
class ConfigContexts {
 public:
  struct Context {
    /// The recipes of the repositories that the configuration names, of those in its checkout, and
    /// of those that are given for look-ups.
    const solve::Catalog* catalog = nullptr;
    /// Null unless there is a `doubt` about some recipes. In that case `catalog` treats
    /// those recipes as unknown, and this catalog assumes that they are not overridden.
    const solve::Catalog* if_not_hidden = nullptr;
    api::Target target{};
    /// The repositories that the configuration names, and that were not found.
    std::vector<std::string> absent{};
    /// A clause that says what may override recipes unseen, such as "the repository x replaces the
    /// recipe".
    std::string doubt{};
    /// The paths in `repos` at which there is no repository, and for which another repository of
    /// the same name is used.
    std::vector<std::string> mistaken{};
  };

  ConfigContexts(Workspace& workspace, PathTest skipped, bool uses_host)
      : workspace_(workspace), skipped_(std::move(skipped)), uses_host_(uses_host) {}

  /// Finds the recipes that the configuration is used with. The result's catalogs live as long as
  /// this object.
  Context context_of(const config::Configuration& configuration, const std::string& boundary);

 private:
  Workspace& workspace_;
  PathTest skipped_;
  bool uses_host_;
  std::map<std::string, Discovery> by_boundary_;
  std::map<std::string, LooseRecipes> loose_by_boundary_;
  std::map<std::string, std::vector<ScopeExternal>> externals_by_boundary_;
  std::map<const Index*, std::unique_ptr<solve::Catalog>> catalogs_;
  /// The catalogs in which some recipes count as unknown. The key is the index and the members of
  /// the `RecipeChoice`.
  std::map<std::tuple<const Index*, bool, std::vector<const Repository*>, std::vector<std::string>>,
           solve::Catalog>
      partial_catalogs_;
};

}  // namespace spacklint
