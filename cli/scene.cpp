#include "cli/scene.h"

#include <fmt/format.h>

#include <filesystem>

#include "lint/repo/workspace.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// Returns the roots of those repositories in `lookups` that are in git. Also resolves the symbolic
/// links in `lookups`, since git knows files by their real paths.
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

/// What `--since` or `--staged` compares.
GitChange change_in(const Git& git, const CommonOptions& options) {
  for (const std::string& path : options.paths) {
    if (!is_within(absolute_path(path), git.root())) {
      throw Error(fmt::format("{} is outside the git work tree {}: compare one work tree at a time",
                              path, git.root()));
    }
  }
  GitChange change = options.staged ? GitChange::staged(git, options.repos)
                                    : GitChange::since(git, options.since, options.repos);
  for (const std::string& folder : change.unread()) {
    const auto meets_it = [&](const std::string& path) {
      return is_within(folder, absolute_path(path)) || is_within(absolute_path(path), folder);
    };
    if (std::ranges::any_of(options.paths_or_default(), meets_it) &&
        !load_settings(options, parent_path(folder)).selection.excludes(folder) &&
        !options.settings().selection.excludes(folder)) {
      throw Error(fmt::format(
          "the submodule {} has changed, and its commits are not at hand: run `git submodule "
          "update --init`, with its history, or exclude it in the settings",
          relative_path(folder)));
    }
  }
  return change;
}

}  // namespace

void take_out_links(std::vector<std::string>& paths) {
  for (std::string& path : paths) {
    std::error_code missing;
    const std::string real = std::filesystem::canonical(path, missing);
    if (!missing && real != absolute_path(path)) path = real;
  }
}

Scene::Scene(CommonOptions& options, const std::string& repo_since, bool fills_sparse) {
  if (!options.since.empty() || options.staged) {
    take_out_links(options.paths);
    take_out_links(options.repos);
    change_ = change_in(git_.emplace(options.paths_or_default().front()), options);
  } else if (!repo_since.empty()) {
    change_ = GitChange::of_folders(roots_in_git(options.repos), repo_since);
  } else if (const std::string top =
                 enclosing_checkout(absolute_path(options.paths_or_default().front()));
             fills_sparse && !top.empty() &&
             disk_.kind(top + "/.git/info/sparse-checkout") == FileKind::File) {
    whole_ = GitChange::whole_work_tree(git_.emplace(top), options.repos);
  }
}

}  // namespace spacklint
