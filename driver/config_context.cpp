#include "driver/config_context.h"

#include "driver/spack_repos.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// The repositories that the environment was last concretized with. A search for their one key
/// spares the parsing of many megabytes.
std::vector<std::string> locked_namespaces(const FileTree& files,
                                           const config::Configuration& configuration) try {
  static const Regex kNamespace(R"re("namespace":\s*"([\w.-]+)")re");
  const std::string path = configuration.lockfile_path();
  if (path.empty()) return {};
  const std::string text = files.read(path, configuration.boundary());
  std::vector<std::string> names;
  for (const Regex::Groups& match : kNamespace.search_all(text)) names.emplace_back(match[1]);
  sort_unique(names);
  return names;
} catch (const ReadError&) {
  return {};
}

}  // namespace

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
  // A checkout may hold several stacks, each with recipes of its own, so the nearest comes first.
  std::vector<std::string> nearest = around.repositories;
  std::erase_if(nearest, [&](const std::string& root) { return workspace_.is_too_new(root); });
  std::ranges::stable_sort(nearest, std::greater(), [&](const std::string& root) {
    const auto differs = std::ranges::mismatch(root, configuration.first_path()).in1;
    return std::count(root.begin(), differs, '/');
  });
  for (const std::string& root : nearest) {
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
  Context context{.target = workspace_.target_of(index)};
  // A repository hides only the recipes of those that come after it.
  std::vector<const Repository*> hidden = index.repositories();
  for (const NamedRepository& each : named) {
    const auto is_it = [&](const Repository* repository) {
      if (!each.roots.empty()) return contains(each.roots, repository->root());
      return repository->name_space() == each.name || file_name(repository->root()) == each.name;
    };
    if (each.roots.empty() && std::ranges::none_of(index.repositories(), is_it)) {
      context.absent.push_back(each.name);
    } else if (each.roots.empty() && !each.local_path.empty()) {
      context.mistaken.push_back(each.local_path);
    }
    if (context.absent.empty()) std::erase_if(hidden, is_it);
  }
  for (std::string& name : locked_namespaces(workspace_.files(), configuration)) {
    // The builtin repository has a note of its own.
    if (name != "builtin" && !contains(context.absent, name) &&
        std::ranges::count(index.repositories(), name, &Repository::name_space) == 0)
      context.absent.push_back(std::move(name));
  }
  std::unique_ptr<solve::Catalog>& catalog = catalogs_[&index];
  if (catalog == nullptr) catalog = std::make_unique<solve::Catalog>(index, context.target);
  context.catalog = catalog.get();
  const LooseRecipes& loose =
      loose_by_boundary_.try_emplace(boundary, workspace_.files(), around).first->second;
  context.rivals = context.absent;
  context.rivals.insert(context.rivals.end(), loose.folders.begin(), loose.folders.end());
  const std::vector<std::string> backports = loose.rivals_in(index);
  const bool lacks = !context.absent.empty();
  const auto lacking = [&](const std::vector<const Repository*>& unknown,
                           const std::vector<std::string>& replaced) -> const solve::Catalog* {
    if (!lacks && replaced.empty()) return catalog.get();
    const solve::RecipeChoice choice{
        .lacks_repository = lacks, .hidden = unknown, .replaced = replaced};
    return &partial_catalogs_.try_emplace({&index, lacks, unknown, replaced}, *catalog, choice)
                .first->second;
  };
  // The builtin repository comes last by default, and so hides nothing.
  if (!lacks || context.absent == std::vector<std::string>{"builtin"}) hidden.clear();
  context.catalog = lacking(hidden, backports);
  if (!hidden.empty() || !backports.empty()) context.if_not_hidden = lacking({}, {});
  return context;
}

}  // namespace spacklint
