#include "driver/lookups.h"

#include <set>

#include "driver/spack_repos.h"
#include "lint/repo/workspace.h"
#include "lint/source/git.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// The namespace of the repository at `root`, or "" if that repository cannot be used.
std::string namespace_at(const std::string& root) {
  try {
    return Repository(DiskTree(), root).name_space();
  } catch (const Error&) {
    return "";
  }
}

std::set<std::string> namespaces_around(const std::vector<std::string>& paths) {
  const DiskTree disk;
  std::set<std::string> names;
  std::set<std::string> searched;
  for (const std::string& given : paths) {
    const std::string path = absolute_path(given);
    const std::string own = enclosing_repository(disk, path);
    const std::string top = own.empty() ? enclosing_checkout(path) : own;
    if (!searched.insert(top.empty() ? path : top).second) continue;
    for (const std::string& root : Discovery(disk, top.empty() ? path : top).repositories)
      names.insert(namespace_at(root));
  }
  return names;
}

}  // namespace

std::vector<std::string> further_lookups(const std::vector<std::string>& paths,
                                         const std::vector<std::string>& given) {
  std::vector<std::string> roots = repositories_of_users_spack();
  if (roots.empty()) return roots;
  std::set<std::string> taken = namespaces_around(paths);
  taken.merge(namespaces_around(given));
  if (taken.contains("builtin")) return {};
  taken.emplace();
  std::erase_if(roots, [&](const auto& root) { return !taken.insert(namespace_at(root)).second; });
  return taken.contains("builtin") ? roots : std::vector<std::string>();
}

std::vector<std::string> foreign_folders(const std::vector<std::string>& paths,
                                         const std::vector<std::string>& lookups) {
  std::vector<std::string> folders;
  for (const std::string& given : paths) {
    const std::string path = absolute_path(given);
    for (const std::string& name : lookups) {
      const std::string lookup = absolute_path(name);
      if (lookup == path || !is_within(lookup, path)) continue;
      const std::string top = enclosing_checkout(lookup);
      if (top != path && is_within(top, path)) {
        folders.push_back(top);
      } else if (!top.empty()) {
        const Git git(path);
        for (std::string folder = lookup; folder != path && git.ignores(folder);
             folder = parent_path(folder))
          folders.push_back(folder);
      }
    }
  }
  // A folder is not left out if the user named it, or a path inside it.
  std::erase_if(folders, [&](const std::string& folder) {
    return std::ranges::any_of(
        paths, [&](const auto& path) { return is_within(absolute_path(path), folder); });
  });
  return folders;
}

}  // namespace spacklint
