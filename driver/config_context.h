#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "driver/loose_recipes.h"
#include "lint/config/discovery.h"
#include "lint/repo/workspace.h"
#include "lint/solve/catalog.h"

namespace spacklint {

/// Works out which recipes a configuration is used with.
class ConfigContexts {
 public:
  struct Context {
    /// The repositories that it names, those of its checkout, and those to look up.
    const solve::Catalog* catalog = nullptr;
    /// Null unless one of the `rivals` may hide some of those recipes. Then `catalog`
    /// takes them as unknown, and this one as they are.
    const solve::Catalog* if_not_hidden = nullptr;
    api::Target target{};
    /// The repositories that it names, and that are not at hand.
    std::vector<std::string> absent{};
    /// Those, and the checkout's folders of recipes that have no `repo.yaml`.
    std::vector<std::string> rivals{};
    /// Its paths of repositories that lead nowhere, where one at hand has the name.
    std::vector<std::string> mistaken{};
  };

  ConfigContexts(Workspace& workspace, PathTest skipped, bool uses_host)
      : workspace_(workspace), skipped_(std::move(skipped)), uses_host_(uses_host) {}

  /// The catalog lives as long as this object.
  Context context_of(const config::Configuration& configuration, const std::string& boundary);

 private:
  Workspace& workspace_;
  PathTest skipped_;
  bool uses_host_;
  std::map<std::string, Discovery> by_boundary_;
  std::map<std::string, LooseRecipes> loose_by_boundary_;
  std::map<const Index*, std::unique_ptr<solve::Catalog>> catalogs_;
  /// Those with unknown recipes, by the index and the members of their `RecipeChoice`.
  std::map<std::tuple<const Index*, bool, std::vector<const Repository*>, std::vector<std::string>>,
           solve::Catalog>
      partial_catalogs_;
};

}  // namespace spacklint
