#include "lint/repo/workspace.h"

#include <fmt/format.h>

#include <deque>
#include <map>

#include <optional>

#include "lint/base/strings.h"
#include "lint/repo/fact_store.h"
#include "lint/repo/loader.h"
#include "lint/repo/target.h"
#include "lint/source/path.h"

namespace spacklint {

namespace {

/// Whether the file looks like a recipe. An unreadable file counts as one, so that it gets
/// reported.
bool may_be_recipe(const FileTree& files, const std::string& path) try {
  return is_like_recipe(path, files.read(path, parent_path(path)));
} catch (const ReadError&) {
  return true;
}

}  // namespace

struct Workspace::State {
  State(const FileTree& files, const WorkspacePlan& plan)
      : loader(files, plan.spack_version, plan.store), facts(loader, plan.store) {}
  Loader loader;
  FactStore facts;
  std::vector<const Repository*> lookup;
  std::deque<Repository> stand_ins;

  /// The index of each repository. The null key has the index for recipes that are in no
  /// repository.
  std::map<const Repository*, std::unique_ptr<Index>> indexes;
  std::map<std::vector<const Repository*>, std::unique_ptr<Index>> other_indexes;
  /// The roots of the repositories at the plan's paths.
  std::optional<std::vector<std::string>> checked;
  std::map<std::string, Discovery> discoveries;
  /// The cached result of `holds_packages` for each folder.
  std::map<std::string, bool> holders;
  /// The stand-in repository for each folder of packages that has no `repo.yaml`.
  std::map<std::string, const Repository*> stand_ins_by_folder;
};

WorkspacePlan WorkspacePlan::for_earlier(const FileTree& files) const {
  WorkspacePlan earlier = *this;
  earlier.store.updates = false;
  std::erase_if(earlier.lookup_repositories, [&](const std::string& folder) {
    try {
      const Workspace attempt(files, {.lookup_repositories = {folder}});
      return false;
    } catch (const Error&) {
      return true;
    }
  });
  return earlier;
}

Workspace::Workspace(const FileTree& files, WorkspacePlan plan)
    : files_(files), plan_(std::move(plan)), state_(std::make_unique<State>(files, plan_)) {
  for (const std::string& given : plan_.lookup_repositories) {
    const std::string folder = absolute_path(given);
    std::vector<std::string> roots = indexed_repositories(files, folder);
    if (roots.empty() && is_repository(files, folder)) roots = {folder};
    if (roots.empty()) roots = Discovery(files, folder).repositories;
    if (roots.empty()) {
      throw Error(fmt::format(
          "--repo {}: no repository there; give a folder with a repo.yaml, or one above it",
          given));
    }
    for (const std::string& root : roots)
      state_->lookup.push_back(&state_->loader.repository(root));
  }
  state_->loader.set_lookup_repositories(state_->lookup);
}

Workspace::~Workspace() = default;

const FactStore& Workspace::facts() const { return state_->facts; }

void Workspace::save_store() const {
  if (plan_.store.store != nullptr) plan_.store.store->save(jobs());
}

const std::vector<const Repository*>& Workspace::lookup_repositories() const {
  return state_->lookup;
}

const Loader& Workspace::loader() const { return state_->loader; }

const Recipe& Workspace::load(const RecipeRef& target) const {
  return load(*target.repository, target.path);
}

const Recipe& Workspace::load(const Repository& repository, const std::string& path) const {
  return loader().recipe(repository, path);
}

void Workspace::add_usable(const std::string& root,
                           std::vector<const Repository*>& repositories) const {
  try {
    const Repository& added = loader().repository(root);
    // Skip a repository that the stated Spack cannot use, as one checkout may serve several Spacks.
    const api::Releases able = api::releases_supporting(added.package_api());
    if (plan_.spack_version != 0 && able != 0 && (able & plan_.spack_version) == 0) return;
    const auto is_namesake = [&](const Repository* other) {
      return other->name_space() == added.name_space();
    };
    if (std::ranges::none_of(repositories, is_namesake) &&
        std::ranges::none_of(state_->lookup, is_namesake))
      repositories.push_back(&added);
  } catch (const Error&) {
    // An unusable repository is skipped here. It stops the run only if its own recipes are checked.
  }
}

const Discovery* Workspace::discover(const std::string& path) {
  if (files_.kind(path) != FileKind::Directory) return nullptr;
  if (const std::string root = enclosing_repository(files_, path); !root.empty()) {
    const std::string& packages = loader().repository(root).packages_directory();
    if (is_within(path, packages) || (path != root && is_within(packages, path))) return nullptr;
  }
  return &state_->discoveries.try_emplace(path, files_, path, plan_.skipped).first->second;
}

const std::vector<std::string>& Workspace::checked_roots() {
  if (state_->checked) return *state_->checked;
  std::vector<std::string>& roots = state_->checked.emplace(plan_.company);
  for (const std::string& given : plan_.paths) {
    const std::string path = absolute_path(given);
    if (std::string root = enclosing_repository(files_, path); !root.empty())
      roots.push_back(std::move(root));
    try {
      if (const Discovery* found = discover(path))
        roots.insert(roots.end(), found->repositories.begin(), found->repositories.end());
    } catch (const Error&) {
      // `find_targets` reports a repository that cannot be used.
    }
  }
  sort_unique(roots);
  return roots;
}

const Index& Workspace::index_of(const Repository& repository) {
  const Repository* own = repository.is_lone() ? nullptr : &repository;
  std::unique_ptr<Index>& index = state_->indexes[own];
  if (index != nullptr) return *index;
  std::vector<const Repository*> repositories;
  if (own != nullptr) repositories.push_back(own);
  // The builtin repository must work on its own, so it does not see the repositories beside it.
  const bool has_company = own != nullptr && !own->is_builtin();
  // A retired sibling is searched last, so that it may supply a package but overrides none.
  std::vector<std::string> retired;
  if (has_company && !own->is_stand_in()) {
    for (const std::string& root : sibling_repositories(files_, own->root())) {
      if (is_too_new(root)) continue;
      if (is_one_of(file_name(root),
                    {"archive", "attic", "deprecated", "obsolete", "old", "retired"})) {
        retired.push_back(root);
      } else {
        add_usable(root, repositories);
      }
    }
  }
  std::stable_partition(repositories.begin(), repositories.end(),
                        [](const Repository* each) { return !each->is_builtin(); });
  std::ranges::remove_copy(state_->lookup, std::back_inserter(repositories), own);
  if (has_company) {
    for (const std::string& root : checked_roots()) {
      if (!is_too_new(root)) add_usable(root, repositories);
    }
  }
  for (const std::string& root : retired) add_usable(root, repositories);
  // A folder without a `repo.yaml` sees only the builtin repository and those given by `--repo`,
  // because nothing says which others it is used with.
  if (own != nullptr && own->is_stand_in()) {
    std::erase_if(repositories, [&](const Repository* each) {
      return each != own && !each->is_builtin() && !contains(state_->lookup, each);
    });
  }
  return *(index = std::make_unique<Index>(*this, std::move(repositories)));
}

const Index& Workspace::index_around(const std::vector<std::string>& before,
                                     const std::vector<std::string>& after) {
  std::vector<const Repository*> repositories;
  for (const std::string& root : before) add_usable(root, repositories);
  repositories.insert(repositories.end(), state_->lookup.begin(), state_->lookup.end());
  for (const std::string& root : after) add_usable(root, repositories);
  std::unique_ptr<Index>& index = state_->other_indexes[repositories];
  if (index == nullptr) index = std::make_unique<Index>(*this, std::move(repositories));
  return *index;
}

const Index& Workspace::index_at(const std::string& path) {
  std::string root = enclosing_repository(files_, absolute_path(path));
  if (root.empty()) {
    const Discovery found(files_, absolute_path(path));
    if (found.repositories.empty()) throw Error(fmt::format("{} is in no Spack repository", path));
    root = found.repositories.front();
  }
  return index_of(loader().repository(root));
}

const Index* Workspace::index_like(const Repository& other) {
  if (other.is_lone() || files_.kind(other.root()) != FileKind::Directory) return nullptr;
  if (!is_repository(files_, other.root()))
    return other.is_stand_in() ? &index_of(stand_in_for(other.root())) : nullptr;
  try {
    return &index_of(loader().repository(other.root()));
  } catch (const Error&) {
    return nullptr;
  }
}

const Index& Workspace::index_here() {
  const std::string here = absolute_path(".");
  if (!enclosing_repository(files_, here).empty()) return index_at(here);
  const Discovery found(files_, here);
  if (!found.repositories.empty()) return index_of(loader().repository(found.repositories.front()));
  if (!state_->lookup.empty()) return index_of(*state_->lookup.front());
  throw Error("the working directory is in no Spack repository; name one with --repo");
}

bool Workspace::is_too_new(const std::string& root) const try {
  const auto is_old_builtin = [](const Repository* each) {
    return each->is_builtin() && !is_for_spack_1(*each);
  };
  const bool is_old = plan_.spack_version != 0
                          ? (plan_.spack_version & api::kSince1) == 0
                          : std::ranges::any_of(state_->lookup, is_old_builtin);
  return is_old && loader().repository(root).api() == 2;
} catch (const Error&) {
  return false;
}

api::Target Workspace::target_of(const Index& index) const {
  const std::vector<const Repository*>& in_use = index.repositories();
  const api::Releases stated = plan_.spack_version;
  if (in_use.empty()) return {stated != 0 ? stated : api::kEveryRelease};
  return context_in(*in_use.front(), in_use, stated).target;
}

void Workspace::add_repository(const Repository& repository, std::vector<RecipeRef>& targets) {
  repository.files().expect_reading_all();
  targets.reserve(targets.size() + repository.folders().size());
  for (const std::string& folder : repository.folders()) {
    targets.push_back({repository.package_name(folder), repository.recipe_in(folder), &repository});
  }
}

const Repository& Workspace::stand_in_for(const std::string& packages_directory) {
  const Repository*& stand_in = state_->stand_ins_by_folder[packages_directory];
  if (stand_in == nullptr)
    stand_in = &state_->stand_ins.emplace_back(files_, packages_directory, packages_directory);
  return *stand_in;
}

void Workspace::add_lone_recipe(const std::string& path, std::vector<RecipeRef>& targets) {
  const std::string folder = parent_path(path);
  const auto [holder, is_new] = state_->holders.try_emplace(parent_path(folder));
  if (is_new) holder->second = holds_packages(files_, holder->first);
  const bool has_neighbours = file_name(path) == "package.py" && holder->second;
  const Repository& stand_in =
      has_neighbours ? stand_in_for(parent_path(folder))
                     : state_->stand_ins.emplace_back(files_, folder, parent_path(folder));
  targets.push_back({load(stand_in, path).name, path, &stand_in});
}

void Workspace::add_path(const std::string& path, std::vector<RecipeRef>& targets) {
  const bool is_folder = files_.kind(path) == FileKind::Directory;
  const std::string root = enclosing_repository(files_, path);
  if (!root.empty()) {
    const Repository& repository = loader().repository(root);
    const std::string& packages = repository.packages_directory();
    if (is_within(packages, path)) {
      add_repository(repository, targets);
    } else if (is_within(path, packages) && (parent_path(path) != packages || is_folder)) {
      const std::string folder = path.substr(0, path.find('/', packages.size() + 1));
      return targets.push_back(
          {repository.package_name(file_name(folder)), folder + "/package.py", &repository});
    } else if (file_name(path) != "package.py" && !is_folder) {
      return;
    }
  }
  if (!is_folder) {
    if (path.ends_with(".py")) add_lone_recipe(path, targets);
    return;
  }
  const Discovery* found = discover(path);
  if (found == nullptr) return;
  std::vector<const Repository*> repositories;
  for (const std::string& other : found->repositories) {
    repositories.push_back(&loader().repository(other));
    if (other != root) add_repository(*repositories.back(), targets);
  }
  for (const std::string& recipe : found->lone_recipes) {
    const auto holds_it = [&](const Repository* repository) {
      return is_within(recipe, repository->packages_directory());
    };
    // Where the search found repositories, a `package.py` outside them may be some other Python
    // module, so its text must look like a recipe.
    if (repositories.empty() ||
        (std::ranges::none_of(repositories, holds_it) && may_be_recipe(files_, recipe)))
      add_lone_recipe(recipe, targets);
  }
}

RecipeRef Workspace::target_for(const std::string& path) {
  std::vector<RecipeRef> targets;
  add_path(path, targets);
  targets.at(0).index = &index_of(*targets.at(0).repository);
  return targets.front();
}

std::vector<RecipeRef> Workspace::find_targets(const std::vector<std::string>& paths,
                                               const PathTest& may_lack_recipes) {
  std::vector<RecipeRef> targets;
  for (const std::string& given : paths) {
    const std::string path = absolute_path(given);
    if (files_.kind(path) == FileKind::Missing) {
      throw Error(fmt::format(
          "{} does not exist; give a package.py, a package's folder or a repository", given));
    }
    const auto before = std::ssize(targets);
    add_path(path, targets);
    const auto has_recipe = [&](const RecipeRef& t) {
      return files_.kind(t.path) != FileKind::Missing;
    };
    if (std::none_of(targets.begin() + before, targets.end(), has_recipe) &&
        !(may_lack_recipes && may_lack_recipes(path))) {
      if (const Discovery* found = discover(path); found != nullptr && !found->unlisted.empty()) {
        throw Error(
            fmt::format("no recipes in {}, apart from those of {}, which {} does not list; name "
                        "that folder to check it",
                        given, relative_path(found->unlisted.front()), kRepositoryIndex));
      }
      throw Error(
          fmt::format("no recipes in {}; give a package.py, a package's folder, or a "
                      "repository (a folder with a repo.yaml)",
                      given));
    }
  }
  if (!std::ranges::is_sorted(targets, {}, &RecipeRef::path))
    std::ranges::stable_sort(targets, {}, &RecipeRef::path);
  targets.erase(
      std::unique(targets.begin(), targets.end(),
                  [](const RecipeRef& a, const RecipeRef& b) { return a.path == b.path; }),
      targets.end());
  for (RecipeRef& target : targets) target.index = &index_of(*target.repository);
  return targets;
}

std::vector<RecipeRef> Workspace::find_former_targets(const std::vector<std::string>& paths) {
  std::vector<RecipeRef> targets;
  for (const std::string& path : paths) {
    try {
      std::ranges::move(find_targets({path}), std::back_inserter(targets));
    } catch (const Error&) {
      // The path held no usable recipe in the earlier state, so all that it holds now is new.
    }
  }
  return targets;
}

}  // namespace spacklint
