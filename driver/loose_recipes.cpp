#include "driver/loose_recipes.h"

#include <map>

#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint {

bool is_set_aside(const FileTree& files, const std::string& folder) {
  return file_name(folder) != "packages" && is_repository(files, parent_path(folder));
}

LooseRecipes::LooseRecipes(const FileTree& files, const Discovery& found) {
  std::map<std::string, bool> holders;
  for (const std::string& recipe : found.lone_recipes) {
    const std::string folder = parent_path(recipe);
    const auto [holder, is_new] = holders.try_emplace(parent_path(folder));
    if (is_new)
      holder->second = holds_packages(files, holder->first) && !is_set_aside(files, holder->first);
    if (!holder->second) continue;
    if (is_new) folders.push_back(relative_path(holder->first));
    packages_.push_back(replace_all(file_name(folder), "_", "-"));
  }
  sort_unique(packages_);
}

std::vector<std::string> LooseRecipes::rivals_in(const Index& index) const {
  std::vector<std::string> rivals = packages_;
  // A loose recipe cannot override one of the site's own repositories, which come before the
  // builtin one that it may be copied into.
  std::erase_if(rivals, [&](const std::string& name) {
    const Repository* origin = index.origin_of(name);
    return origin != nullptr && !origin->is_builtin();
  });
  return rivals;
}

}  // namespace spacklint
