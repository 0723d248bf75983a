#include "lint/repo/workspace.h"

#include <fmt/format.h>

#include <deque>
#include <map>

#include "lint/base/strings.h"
#include "lint/repo/loader.h"
#include "lint/repo/target.h"
#include "lint/source/path.h"

namespace spacklint {

struct Workspace::State {
  Loader loader;
  std::vector<const Repository*> lookup;
  std::deque<Repository> stand_ins;
  /// Those whose every recipe is a target.
  std::set<const Repository*> whole;
  /// By repository; under null for recipes that have none.
  std::map<const Repository*, std::unique_ptr<Index>> indexes;
  std::map<std::vector<const Repository*>, std::unique_ptr<Index>> other_indexes;
  /// The roots of the repositories that have targets.
  std::vector<std::string> checked;
  SurveyFilter survey_filter;
};

Workspace::Workspace(const FileTree& files, const std::vector<std::string>& lookup_repositories,
                     unsigned jobs, api::Releases spack_version)
    : files_(files),
      jobs_(jobs),
      spack_version_(spack_version),
      state_(new State{Loader(files, spack_version)}) {
  for (const std::string& given : lookup_repositories) {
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

void Workspace::survey_only(SurveyFilter filter) { state_->survey_filter = std::move(filter); }

std::vector<std::string> Workspace::folders_to_survey(const Repository& repository) const {
  if (!state_->survey_filter) return repository.folders();
  const std::set<std::string>& wanted = state_->survey_filter(repository);
  const Tracing untraced(nullptr);
  std::vector<std::string> folders;
  std::ranges::set_intersection(repository.folders(), wanted, std::back_inserter(folders));
  return folders;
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

bool Workspace::works_on_all_of(const Repository& repository) const {
  return state_->whole.contains(&repository);
}

void Workspace::glance_at(const Repository& repository, const std::string& path,
                          const std::function<void(std::string_view)>& look) const {
  if (works_on_all_of(repository)) return look(loader().source(repository, path).file->text());
  try {
    look(files_.read(path, repository.root()));
  } catch (const ReadError&) {
    // Whoever loads it reports that.
  }
}

void Workspace::add_usable(const std::string& root,
                           std::vector<const Repository*>& repositories) const {
  try {
    const Repository& added = loader().repository(root);
    const auto is_namesake = [&](const Repository* other) {
      return other->name_space() == added.name_space();
    };
    if (std::ranges::none_of(repositories, is_namesake) &&
        std::ranges::none_of(state_->lookup, is_namesake))
      repositories.push_back(&added);
  } catch (const Error&) {
    // It stops the run only if it has targets.
  }
}

const Index& Workspace::index_of(const Repository& repository) {
  const Repository* own = repository.is_stand_in() ? nullptr : &repository;
  std::unique_ptr<Index>& index = state_->indexes[own];
  if (index != nullptr) return *index;
  std::vector<const Repository*> repositories;
  if (own != nullptr) repositories.push_back(own);
  // The builtin repository has to stand alone, whatever lies beside it.
  const bool has_company = own != nullptr && !own->is_builtin();
  if (has_company) {
    for (const std::string& root : sibling_repositories(files_, own->root()))
      add_usable(root, repositories);
  }
  std::stable_partition(repositories.begin(), repositories.end(),
                        [](const Repository* each) { return !each->is_builtin(); });
  std::ranges::remove_copy(state_->lookup, std::back_inserter(repositories), own);
  if (has_company) {
    for (const std::string& root : state_->checked) add_usable(root, repositories);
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

const Index& Workspace::index_here() {
  const std::string here = absolute_path(".");
  if (!enclosing_repository(files_, here).empty()) return index_at(here);
  const Discovery found(files_, here);
  if (!found.repositories.empty()) return index_of(loader().repository(found.repositories.front()));
  if (!state_->lookup.empty()) return index_of(*state_->lookup.front());
  throw Error("the working directory is in no Spack repository; name one with --repo");
}

api::Target Workspace::target_of(const Index& index) const {
  const std::vector<const Repository*>& in_use = index.repositories();
  if (in_use.empty()) return {spack_version_ != 0 ? spack_version_ : api::kEveryRelease};
  return context_in(*in_use.front(), in_use, spack_version_).target;
}

void Workspace::add_repository(const Repository& repository, std::vector<RecipeRef>& targets) {
  state_->whole.insert(&repository);
  files_.expect_many_below(repository.packages_directory());
  targets.reserve(targets.size() + repository.folders().size());
  for (const std::string& folder : repository.folders()) {
    targets.push_back({repository.package_name(folder), repository.recipe_in(folder), &repository});
  }
}

void Workspace::add_lone_recipe(const std::string& path, std::vector<RecipeRef>& targets) {
  const std::string folder = parent_path(path);
  const Repository& stand_in = state_->stand_ins.emplace_back(files_, folder, parent_path(folder));
  targets.push_back({load(stand_in, path).name, path, &stand_in});
}

void Workspace::add_path(const std::string& path, const PathTest& skipped,
                         std::vector<RecipeRef>& targets) {
  const bool is_folder = files_.kind(path) == FileKind::Directory;
  const std::string root = enclosing_repository(files_, path);
  if (!root.empty()) {
    const Repository& repository = loader().repository(root);
    const std::string& packages = repository.packages_directory();
    if (is_within(packages, path)) {
      add_repository(repository, targets);
      if (path != root || packages == root) return;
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
  const Discovery found(files_, path, skipped);
  for (const std::string& other : found.repositories) {
    if (other != root) add_repository(loader().repository(other), targets);
  }
  // Beside repositories, a file of that name is more likely some other Python module.
  if (!found.repositories.empty() || path == root) return;
  for (const std::string& recipe : found.lone_recipes) add_lone_recipe(recipe, targets);
}

RecipeRef Workspace::target_for(const std::string& path) {
  std::vector<RecipeRef> targets;
  add_path(path, {}, targets);
  targets.at(0).index = &index_of(*targets.at(0).repository);
  return targets.front();
}

std::vector<RecipeRef> Workspace::find_targets(const std::vector<std::string>& paths,
                                               const PathTest& skipped,
                                               const PathTest& may_lack_recipes) {
  std::vector<RecipeRef> targets;
  for (const std::string& given : paths) {
    const std::string path = absolute_path(given);
    if (files_.kind(path) == FileKind::Missing) {
      throw Error(fmt::format(
          "{} does not exist; give a package.py, a package's folder or a repository", given));
    }
    const auto before = std::ssize(targets);
    add_path(path, skipped, targets);
    const auto has_recipe = [&](const RecipeRef& t) {
      return files_.kind(t.path) != FileKind::Missing;
    };
    if (std::none_of(targets.begin() + before, targets.end(), has_recipe) &&
        !(may_lack_recipes && may_lack_recipes(path))) {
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
  for (const RecipeRef& target : targets) {
    if (!target.repository->is_stand_in() && !contains(state_->checked, target.repository->root()))
      state_->checked.push_back(target.repository->root());
  }
  for (RecipeRef& target : targets) target.index = &index_of(*target.repository);
  return targets;
}

}  // namespace spacklint
