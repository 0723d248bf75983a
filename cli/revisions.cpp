#include "cli/revisions.h"

#include <fmt/format.h>

#include <filesystem>

#include "lint/source/path.h"

namespace spacklint {
namespace {

void take_out_links(std::vector<std::string>& paths) {
  for (std::string& path : paths) {
    std::error_code missing;
    const std::string real = std::filesystem::canonical(path, missing);
    if (!missing && real != absolute_path(path)) path = real;
  }
}

}  // namespace

std::unique_ptr<Revisions> Revisions::open(CommonOptions& options) {
  if (options.since.empty() && !options.staged) return nullptr;
  take_out_links(options.paths);
  take_out_links(options.repos);
  return std::make_unique<Revisions>(options);
}

Revisions::Revisions(const CommonOptions& options) : git(options.paths_or_default().front()) {
  for (const std::string& path : options.paths) {
    if (!is_within(absolute_path(path), git.root())) {
      throw Error(fmt::format("{} is outside the git work tree {}: compare one work tree at a time",
                              path, git.root()));
    }
  }
  change = options.staged ? GitChange::staged(git, options.repos)
                          : GitChange::since(git, options.since, options.repos);
  for (const std::string& folder : change.unread()) {
    const auto meets_it = [&](const std::string& path) {
      return is_within(folder, absolute_path(path)) || is_within(absolute_path(path), folder);
    };
    if (std::ranges::any_of(options.paths_or_default(), meets_it) &&
        !options.settings().selection.excludes(folder)) {
      throw Error(fmt::format(
          "the submodule {} has changed, and its commits are not at hand: run `git submodule "
          "update --init`, with its history, or exclude it in the settings",
          relative_path(folder)));
    }
  }
}

}  // namespace spacklint
