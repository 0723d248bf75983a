#include "lint/repo/offers.h"

#include "lint/base/parallel.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// Whether the repository's standard build systems may give a recipe something that the marks of
/// its own text do not show.
bool build_systems_may_offer(const Repository& repository, std::uint8_t mark) {
  const std::string folder = join_path(repository.root(), "build_systems");
  const unsigned marks = (mark & kMayProvide) | kImportsFromAfar;
  return repository.is_builtin() &&
         std::ranges::any_of(repository.files().listing(folder), [&](const DirectoryEntry& entry) {
           return entry.name.ends_with(".py") &&
                  (repository.files().look_at(join_path(folder, entry.name)).marks & marks) != 0;
         });
}

}  // namespace

Offers find_offers(const FactStore& store, const std::vector<const Repository*>& repositories,
                   std::string_view Summary::*list, std::uint8_t mark, unsigned jobs) {
  const bool takes_all = std::ranges::any_of(
      repositories, [&](const Repository* each) { return build_systems_may_offer(*each, mark); });
  Offers offers;
  for (auto own = repositories.begin(); own != repositories.end(); ++own) {
    const Repository& repository = **own;
    const std::vector<std::string>& folders = repository.folders();
    std::vector<std::string_view> lists(folders.size());
    parallel_for(folders.size(), jobs, [&](std::size_t i) {
      const std::string path = repository.recipe_in(folders[i]);
      if (takes_all || (repository.files().look_at(path).marks &
                        (mark | kImportsFromAfar | kImportsNeighbour)) != 0)
        lists[i] = store.at(repository, path).summary().*list;
    });
    for (std::size_t i = 0; i < folders.size(); ++i) {
      if (lists[i].empty()) continue;
      const std::string package = repository.package_name(folders[i]);
      const auto has_it = [&](const Repository* each) { return each->has_package(package); };
      if (std::ranges::find_if(repositories, has_it) != own) continue;
      for (const std::string_view name : NameList::names_in(lists[i]))
        offers[std::string(name)].push_back(package);
    }
  }
  for (auto& [name, packages] : offers) sort_unique(packages);
  return offers;
}

}  // namespace spacklint
