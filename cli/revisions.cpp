#include "cli/revisions.h"

#include <fmt/core.h>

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
}

}  // namespace spacklint
