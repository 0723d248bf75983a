#include "lint/repo/workspace.h"

#include <fmt/core.h>

#include <deque>
#include <map>

#include "lint/base/strings.h"
#include "lint/repo/loader.h"
#include "lint/repo/target.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// The root of the repository that holds `path`, or "".
std::string enclosing_repository(const FileTree& files, std::string path) {
  for (; files.kind(join_path(path, "repo.yaml")) == FileKind::Missing; path = parent_path(path)) {
    if (path == "/") return "";
  }
  return path;
}

struct Discovery {
  std::vector<std::string> repositories;
  std::vector<std::string> lone_recipes;

  void search(const FileTree& files, const std::string& directory) {
    const auto entries = files.list(directory);
    const auto has = [&](std::string_view name) {
      return std::any_of(entries.begin(), entries.end(),
                         [&](const auto& e) { return e.name == name; });
    };
    if (has("repo.yaml")) return repositories.push_back(directory);
    if (has("package.py")) lone_recipes.push_back(join_path(directory, "package.py"));
    for (const DirectoryEntry& entry : entries) {
      if (entry.kind == FileKind::Directory && !entry.is_link && !entry.name.starts_with('.')) {
        search(files, join_path(directory, entry.name));
      }
    }
  }
};

}  // namespace

struct Workspace::State {
  Loader loader;
  std::vector<const Repository*> lookup;
  std::deque<Repository> stand_ins;
  /// Those whose every recipe is a target.
  std::set<const Repository*> whole;
  /// By repository; under null for recipes that have none.
  std::map<const Repository*, std::unique_ptr<Index>> indexes;
  SurveyFilter survey_filter;
};

Workspace::Workspace(const FileTree& files, const std::vector<std::string>& lookup_repositories,
                     unsigned jobs, api::Releases spack_version)
    : files_(files),
      jobs_(jobs),
      spack_version_(spack_version),
      state_(new State{Loader(files, spack_version)}) {
  for (const std::string& given : lookup_repositories) {
    Discovery found;
    found.search(files, absolute_path(given));
    if (found.repositories.empty()) {
      throw Error(fmt::format(
          "--repo {}: no repository there; give a folder with a repo.yaml, or one above it",
          given));
    }
    for (const std::string& root : found.repositories)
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

void Workspace::glance_at(const Repository& repository, const std::string& path,
                          const std::function<void(std::string_view)>& look) const {
  if (state_->whole.contains(&repository))
    return look(loader().source(repository, path).file->text());
  try {
    look(files_.read(path, repository.root()));
  } catch (const ReadError&) {
    // Whoever loads it reports that.
  }
}

const Index& Workspace::index_of(const Repository& repository) {
  const Repository* own = repository.is_stand_in() ? nullptr : &repository;
  std::unique_ptr<Index>& index = state_->indexes[own];
  if (index == nullptr) {
    std::vector<const Repository*> repositories = state_->lookup;
    std::erase(repositories, own);
    if (own != nullptr) repositories.insert(repositories.begin(), own);
    index = std::make_unique<Index>(*this, std::move(repositories));
  }
  return *index;
}

const Index& Workspace::index_at(const std::string& path) {
  std::string root = enclosing_repository(files_, absolute_path(path));
  if (root.empty()) {
    Discovery found;
    found.search(files_, absolute_path(path));
    if (found.repositories.empty()) throw Error(fmt::format("{} is in no Spack repository", path));
    root = found.repositories.front();
  }
  return index_of(loader().repository(root));
}

const Index& Workspace::index_here() {
  Discovery found;
  const std::string here = absolute_path(".");
  if (!enclosing_repository(files_, here).empty()) return index_at(here);
  found.search(files_, here);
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
  const Index& index = index_of(repository);
  state_->whole.insert(&repository);
  for (const std::string& folder : repository.folders()) {
    targets.push_back({repository.package_name(folder),
                       join_path(repository.packages_directory(), folder) + "/package.py",
                       &repository, &index});
  }
}

void Workspace::add_lone_recipe(const std::string& path, std::vector<RecipeRef>& targets) {
  const std::string folder = parent_path(path);
  const Repository& stand_in = state_->stand_ins.emplace_back(files_, folder, parent_path(folder));
  targets.push_back({load(stand_in, path).name, path, &stand_in, &index_of(stand_in)});
}

void Workspace::add_path(const std::string& path, std::vector<RecipeRef>& targets) {
  if (const std::string root = enclosing_repository(files_, path); !root.empty()) {
    const Repository& repository = loader().repository(root);
    const std::string& packages = repository.packages_directory();
    if (is_within(packages, path)) return add_repository(repository, targets);
    if (is_within(path, packages) &&
        (parent_path(path) != packages || files_.kind(path) == FileKind::Directory)) {
      const std::string folder = path.substr(0, path.find('/', packages.size() + 1));
      targets.push_back({repository.package_name(file_name(folder)), folder + "/package.py",
                         &repository, &index_of(repository)});
      return;
    }
    if (file_name(path) != "package.py" && files_.kind(path) != FileKind::Directory) return;
  }
  if (files_.kind(path) != FileKind::Directory) {
    if (path.ends_with(".py")) add_lone_recipe(path, targets);
    return;
  }
  Discovery found;
  found.search(files_, path);
  for (const std::string& root : found.repositories)
    add_repository(loader().repository(root), targets);
  // Beside repositories, a file of that name is more likely some other Python module.
  if (!found.repositories.empty()) return;
  for (const std::string& recipe : found.lone_recipes) add_lone_recipe(recipe, targets);
}

std::vector<RecipeRef> Workspace::find_targets(const std::vector<std::string>& paths) {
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
    if (std::none_of(targets.begin() + before, targets.end(), has_recipe)) {
      throw Error(
          fmt::format("no recipes in {}; give a package.py, a package's folder, or a "
                      "repository (a folder with a repo.yaml)",
                      given));
    }
  }
  std::stable_sort(targets.begin(), targets.end(),
                   [](const RecipeRef& a, const RecipeRef& b) { return a.path < b.path; });
  targets.erase(
      std::unique(targets.begin(), targets.end(),
                  [](const RecipeRef& a, const RecipeRef& b) { return a.path == b.path; }),
      targets.end());
  return targets;
}

}  // namespace spacklint
