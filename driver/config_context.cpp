#include "driver/config_context.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/spack_repos.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/repo/loader.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// The namespaces of the repositories that the environment's lockfile uses. They are found with a
/// regular expression, which avoids parsing many megabytes of JSON.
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

/// The repositories at `roots` that an environment neither lists nor has in its lockfile. The
/// result is empty if the environment lists none of them, since a script must then add those that
/// it uses.
std::vector<const Repository*> left_out(const Workspace& workspace,
                                        const std::vector<std::string>& roots,
                                        const std::vector<NamedRepository>& named,
                                        const std::vector<std::string>& locked) {
  std::vector<const Repository*> others;
  bool lists_one = false;
  for (const std::string& root : roots) {
    try {
      const Repository& repository = workspace.loader().repository(root);
      if (repository.is_builtin()) continue;
      if (std::ranges::any_of(named,
                              [&](const auto& each) { return each.stands_for(repository); })) {
        lists_one = true;
      } else if (!contains(locked, repository.name_space())) {
        others.push_back(&repository);
      }
    } catch (const Error&) {
      // A repository that cannot be loaded is in no index, so it can be ignored here.
    }
  }
  if (!lists_one) others.clear();
  return others;
}

/// Whether the repository at `root` comes with Spack. A site may keep its own among them.
bool is_spacks_own(const std::string& root) {
  static const Regex kOwn(R"(/var/spack/(?:test_repos/|repos/(?:[^/]+\.test|tutorial)$))");
  return file_name(root).starts_with("builtin") || kOwn.search(root);
}

/// The packages of `other` that `index` takes from the builtin repository.
std::vector<std::string> rival_packages(const Repository& other, const Index& index) {
  std::vector<std::string> names;
  if (!contains(index.repositories(), &other)) return names;
  for (const std::string& folder : other.folders()) {
    std::string name = other.package_name(folder);
    const Repository* origin = index.origin_of(name);
    if (origin != nullptr && origin->is_builtin()) names.push_back(std::move(name));
  }
  return names;
}

/// Whether a file that was not read with the configuration may add repositories to it. That is an
/// include, or a `repos.yaml` elsewhere in the checkout.
bool may_list_more(const config::Configuration& configuration, const Discovery& checkout) {
  const auto is_other_list = [&](const std::string& path) {
    return file_name(path) == "repos.yaml" && !configuration.reads_any({&path, 1});
  };
  return !configuration.is_sealed({"repos"}) &&
         (!configuration.is_complete() || std::ranges::any_of(checkout.yaml_files, is_other_list));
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
  // A checkout may hold several software stacks, each with recipes of its own. So the repositories
  // are sorted by how near they lie to the configuration file, nearest first.
  std::vector<std::string> nearest = around.repositories;
  std::erase_if(nearest, [&](const std::string& root) { return workspace_.is_too_new(root); });
  std::ranges::stable_sort(nearest, std::greater(), [&](const std::string& root) {
    const auto differs = std::ranges::mismatch(root, configuration.first_path()).in1;
    return std::count(root.begin(), differs, '/');
  });
  const std::vector<std::string> locked = locked_namespaces(workspace_.files(), configuration);
  std::vector<std::string> own;
  for (const std::string& root : nearest) {
    // A copy of Spack has mock repositories for its tests, which must not override real recipes. Of
    // Spack's own repositories, only the builtin one is used.
    if (!is_spacks_own(root)) {
      own.push_back(root);
    } else if (file_name(root) == "builtin") {
      last.push_back(root);
    }
  }
  // A repository that the environment does not list is searched last, so that it may supply a
  // package but overrides none.
  std::vector<const Repository*> unused;
  if (configuration.is_environment()) unused = left_out(workspace_, own, named, locked);
  for (const std::string& root : own)
    (std::ranges::count(unused, root, &Repository::root) > 0 ? last : roots).push_back(root);
  // A repository that the checkout's `spack-repo-index.yaml` does not list is searched last, so
  // that it may supply a package but overrides none.
  std::ranges::copy_if(around.unlisted, std::back_inserter(last), [](const std::string& root) {
    return !file_name(root).starts_with("builtin");
  });
  const Index& index = workspace_.index_around(roots, last);
  Context context{.target = workspace_.target_of(index)};
  // A missing repository can override only the recipes of repositories that come after it. The loop
  // removes from `hidden` those that are listed before the first missing one.
  std::vector<const Repository*> hidden = index.repositories();
  for (const NamedRepository& each : named) {
    const auto is_it = [&](const Repository* repository) { return each.stands_for(*repository); };
    if (each.roots.empty() && std::ranges::none_of(index.repositories(), is_it)) {
      context.absent.push_back(each.name);
    } else if (each.roots.empty() && !each.local_path.empty()) {
      context.mistaken.push_back(each.local_path);
    }
    if (context.absent.empty()) std::erase_if(hidden, is_it);
  }
  for (const yaml::Node* include : configuration.unread_includes()) {
    if (file_name(include->text.value) == "repos.yaml")
      context.absent.push_back(fmt::format("listed in {}", include->text.value));
  }
  for (const std::string& name : locked) {
    // A missing builtin repository is reported by a separate note.
    if (name != "builtin" && !contains(context.absent, name) &&
        std::ranges::count(index.repositories(), name, &Repository::name_space) == 0)
      context.absent.push_back(name);
  }
  std::unique_ptr<solve::Catalog>& catalog = catalogs_[&index];
  if (catalog == nullptr) catalog = std::make_unique<solve::Catalog>(index, context.target);
  context.catalog = catalog.get();
  const LooseRecipes& loose =
      loose_by_boundary_.try_emplace(boundary, workspace_.files(), around).first->second;
  std::vector<std::string> rivals = context.absent;
  rivals.insert(rivals.end(), loose.folders.begin(), loose.folders.end());
  std::vector<std::string> backports = loose.rivals_in(index);
  if (!unused.empty() && may_list_more(configuration, around)) {
    for (const Repository* other : unused) {
      const std::size_t before = backports.size();
      std::ranges::move(rival_packages(*other, index), std::back_inserter(backports));
      if (backports.size() > before) rivals.emplace_back(other->name_space());
    }
  }
  std::vector<std::string> doubts;
  if (!rivals.empty())
    doubts.push_back(fmt::format("the repository {} replaces the recipe", some_of(rivals)));
  if (configuration.is_environment()) {
    const auto [externals, is_new] = externals_by_boundary_.try_emplace(boundary);
    if (is_new) externals->second = scope_externals(workspace_.files(), around, boundary);
    std::set<std::string> scopes;
    for (const ScopeExternal& each : externals->second) {
      if (!may_rely_on(configuration, each, index)) continue;
      backports.push_back(each.package);
      scopes.insert(relative_path(each.path, boundary));
    }
    if (!scopes.empty())
      doubts.push_back(fmt::format("it is used with the externals of {}", some_of(scopes)));
  }
  sort_unique(backports);
  context.doubt = fmt::format("{}", fmt::join(doubts, ", or "));
  const bool lacks = !context.absent.empty();
  const auto lacking = [&](const std::vector<const Repository*>& unknown,
                           const std::vector<std::string>& replaced) -> const solve::Catalog* {
    if (!lacks && replaced.empty()) return catalog.get();
    const solve::RecipeChoice choice{
        .lacks_repository = lacks, .hidden = unknown, .replaced = replaced};
    return &partial_catalogs_.try_emplace({&index, lacks, unknown, replaced}, *catalog, choice)
                .first->second;
  };
  // The builtin repository comes last by default, so it overrides no recipes even if it is missing.
  if (!lacks || context.absent == std::vector<std::string>{"builtin"}) hidden.clear();
  context.catalog = lacking(hidden, backports);
  if (!hidden.empty() || !backports.empty()) context.if_not_hidden = lacking({}, {});
  return context;
}

}  // namespace spacklint
