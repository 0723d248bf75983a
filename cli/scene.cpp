#include "cli/scene.h"

#include <filesystem>

#include "lint/repo/workspace.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// Takes the links out of `lookups`, since git knows files by their real paths.
std::vector<std::string> roots_in_git(std::vector<std::string>& lookups) {
  for (std::string& lookup : lookups)
    lookup = std::filesystem::weakly_canonical(absolute_path(lookup));
  const DiskTree disk;
  const Workspace workspace(disk, {.lookup_repositories = lookups});
  std::vector<std::string> roots;
  for (const Repository* repository : workspace.lookup_repositories()) {
    if (!enclosing_checkout(repository->root()).empty()) roots.push_back(repository->root());
  }
  if (roots.empty())
    throw Error("--repo-since needs a repository that is in git; name it with --repo");
  return roots;
}

}  // namespace

Scene::Scene(CommonOptions& options, const std::string& repo_since, bool fills_sparse)
    : revisions_(Revisions::open(options)) {
  const std::string top = enclosing_checkout(absolute_path(options.paths_or_default().front()));
  if (!repo_since.empty()) {
    upgrade_ = GitChange::of_folders(roots_in_git(options.repos), repo_since);
  } else if (fills_sparse && !revisions_ && !top.empty() &&
             disk_.kind(top + "/.git/info/sparse-checkout") == FileKind::File) {
    whole_ = GitChange::whole_work_tree(git_.emplace(top), options.repos);
  }
}

const GitChange* Scene::change() const {
  if (revisions_) return &revisions_->change;
  return upgrade_ ? &*upgrade_ : nullptr;
}

const FileTree& Scene::files() const {
  if (change() != nullptr) return change()->after();
  if (whole_) return *whole_;
  return disk_;
}

}  // namespace spacklint
