#include "driver/config_context.h"

#include "driver/spack_repos.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint {

ConfigContexts::Context ConfigContexts::context_of(const config::Configuration& configuration,
                                                   const std::string& boundary) {
  const std::vector<NamedRepository> named =
      repositories_named_in(workspace_.files(), configuration, uses_host_);
  std::vector<std::string> roots;
  for (const NamedRepository& each : named)
    roots.insert(roots.end(), each.roots.begin(), each.roots.end());
  const Discovery& around =
      by_boundary_.try_emplace(boundary, workspace_.files(), boundary, skipped_).first->second;
  std::vector<std::string> last;
  for (const std::string& root : around.repositories) {
    // Beside its builtin repository, a copy of Spack has mock ones that must hide nothing.
    const bool is_spacks_own =
        contains(root, "/var/spack/") || file_name(root).starts_with("builtin");
    if (!is_spacks_own) {
      roots.push_back(root);
    } else if (file_name(root) == "builtin") {
      last.push_back(root);
    }
  }
  // A repository that the checkout's index does not list may supply a package, but hides none.
  std::ranges::copy_if(around.unlisted, std::back_inserter(last), [](const std::string& root) {
    return !file_name(root).starts_with("builtin");
  });
  const Index& index = workspace_.index_around(roots, last);
  Context context{nullptr, workspace_.target_of(index)};
  for (const NamedRepository& each : named) {
    const auto is_it = [&](const Repository* repository) {
      return repository->name_space() == each.name || file_name(repository->root()) == each.name;
    };
    if (each.roots.empty() && std::ranges::none_of(index.repositories(), is_it))
      context.absent.push_back(each.name);
  }
  std::unique_ptr<solve::Catalog>& catalog = catalogs_[&index];
  if (catalog == nullptr) catalog = std::make_unique<solve::Catalog>(index, context.target);
  context.catalog = catalog.get();
  return context;
}

}  // namespace spacklint
