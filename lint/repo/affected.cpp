#include "lint/repo/affected.h"

#include <map>
#include <set>

#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/repo/loader.h"
#include "lint/repo/outline.h"
#include "lint/repo/survey.h"
#include "lint/repo/text_search.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// Past this many names, checking every recipe is about as quick as searching them all.
constexpr std::size_t kMostNames = 100;

/// What the changed files of an index belong to.
struct ChangedFiles {
  ChangedFiles(const Index& index, const std::vector<std::string>& paths) {
    for (const Repository* repository : index.repositories()) {
      for (const std::string& path : paths) add(*repository, path);
    }
    if (!is_shared_code && !packages.empty()) packages = index.survey().with_importers(packages);
  }

  void add(const Repository& repository, const std::string& path) {
    if (!is_within(path, repository.root())) return;
    const std::string prefix = join_path(repository.packages_directory(), "");
    const std::size_t slash = path.find('/', prefix.size());
    if (!path.starts_with(prefix) || slash == std::string::npos) {
      is_shared_code = is_shared_code || path.ends_with(".py") || file_name(path) == "repo.yaml";
      return;
    }
    const std::string folder = path.substr(prefix.size(), slash - prefix.size());
    packages.insert(repository.package_name(folder));
    if (!path.ends_with("/package.py")) folders.insert("../" + folder + "/");
  }

  bool is_shared_code = false;
  /// With those that import them.
  Survey::Packages packages;
  /// As another recipe would write them, to borrow a patch.
  std::set<std::string> folders;
};

/// How far a change reaches among the packages of one index.
class ChangeImpact {
 public:
  ChangeImpact(const Index& index, const Workspace& after, const Workspace& before,
               const std::vector<std::string>& changed)
      : after_(after), before_(before) {
    ChangedFiles files(index, changed);
    packages_ = std::move(files.packages);
    folders_ = std::move(files.folders);
    everything_ = files.is_shared_code || packages_.size() > kMostNames;
    if (everything_ || packages_.empty()) return;
    for (const std::string& package : Survey::Packages(packages_)) {
      for (const Repository* repository : index.repositories()) compare(*repository, package);
    }
    for (const Repository* repository : index.repositories())
      everything_ = everything_ || shared_code_mentions(*repository, repository->root());
  }

  bool includes(const RecipeRef& target) const {
    if (everything_ || packages_.contains(target.name)) return true;
    if (names_.empty() && folders_.empty()) return false;
    const std::string_view text =
        after_.loader().source(*target.repository, target.path).file->text();
    return mentions_a_name(text) || std::ranges::any_of(folders_, [&](const std::string& folder) {
             return contains(text, folder);
           });
  }

 private:
  static const Recipe* recipe_in(const Workspace& workspace, const std::string& root,
                                 const std::string& package) {
    if (workspace.files().kind(join_path(root, "repo.yaml")) == FileKind::Missing) return nullptr;
    const Repository& repository = workspace.loader().repository(root);
    const std::string path = repository.recipe_path(package);
    return workspace.files().kind(path) == FileKind::Missing ? nullptr
                                                             : &workspace.load(repository, path);
  }

  void compare(const Repository& repository, const std::string& package) {
    const Recipe* was = recipe_in(before_, repository.root(), package);
    const Recipe* is = recipe_in(after_, repository.root(), package);
    const bool matters = was == nullptr || is == nullptr || concerns_dependents(*was, *is);
    for (const Recipe* recipe : {was, is}) {
      if (recipe == nullptr) continue;
      if (recipe->module != nullptr) add_imports(*recipe->module);
      if (!matters) continue;
      names_.insert(package);
      for (const std::string_view provided : recipe->provided_names()) names_.emplace(provided);
    }
  }

  /// A variant may be used only by a subclass, for one.
  void add_imports(const Module& module) {
    for (const Module* imported : module.imports()) {
      if (!imported->package().empty() && packages_.insert(imported->package()).second)
        add_imports(*imported);
    }
  }

  bool mentions_a_name(std::string_view text) const {
    return std::ranges::any_of(
        names_, [&](const std::string& name) { return mentions_package(text, name); });
  }

  /// Whether a build system, or other code that any recipe may inherit, depends on what changed.
  bool shared_code_mentions(const Repository& repository, const std::string& folder) const {
    if (names_.empty() || folder == repository.packages_directory()) return false;
    return std::ranges::any_of(after_.files().list(folder), [&](const DirectoryEntry& entry) {
      const std::string path = join_path(folder, entry.name);
      if (entry.kind == FileKind::Directory)
        return !entry.is_link && !entry.name.starts_with('.') &&
               shared_code_mentions(repository, path);
      return path.ends_with(".py") &&
             mentions_a_name(after_.loader().source(repository, path).file->text());
    });
  }

  const Workspace& after_;
  const Workspace& before_;
  bool everything_ = false;
  Survey::Packages packages_;
  /// The packages and virtuals whose dependents may break.
  std::set<std::string> names_;
  std::set<std::string> folders_;
};

}  // namespace

std::vector<std::string> edited_packages(const Index& after, const Index& before,
                                         const std::vector<std::string>& changed) {
  ChangedFiles files(after, changed);
  if (files.is_shared_code) {
    for (const Index* index : {&after, &before})
      files.packages.insert(index->names().begin(), index->names().end());
  }
  return {files.packages.begin(), files.packages.end()};
}

std::vector<RecipeRef> affected_targets(std::vector<RecipeRef> targets, const Workspace& after,
                                        const Workspace& before,
                                        const std::vector<std::string>& changed) {
  std::map<const Index*, ChangeImpact> impacts;
  for (const RecipeRef& target : targets)
    impacts.try_emplace(target.index, *target.index, after, before, changed);
  parallel_for(targets.size(), after.jobs(), [&](std::size_t i) {
    const std::string folder = join_path(parent_path(targets[i].path), "");
    const auto next = std::ranges::lower_bound(changed, folder);
    const bool edited = next != changed.end() && next->starts_with(folder);
    if (!edited && !impacts.at(targets[i].index).includes(targets[i])) targets[i].index = nullptr;
  });
  std::erase_if(targets, [](const RecipeRef& target) { return target.index == nullptr; });
  return targets;
}

}  // namespace spacklint
