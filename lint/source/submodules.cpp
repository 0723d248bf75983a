#include "lint/source/submodules.h"

#include <set>

#include <filesystem>
#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// The commit of the submodule that `listing` has at `folder`, or "" if it has no submodule there.
std::string commit_at(const GitListing& listing, const std::string& folder) {
  const auto found = listing.find(folder);
  const bool is_submodule = found != listing.end() && found->second.kind == GitEntry::Kind::OnDisk;
  return is_submodule ? found->second.id : "";
}

/// Whether `path` is a folder, and not a symbolic link to one. Git takes such a link for a file,
/// and never for a submodule.
bool is_real_folder(const std::string& path) {
  std::error_code missing;
  return std::filesystem::is_directory(std::filesystem::symlink_status(path, missing));
}

void replace_folder(GitListing& listing, const std::string& folder, GitListing files) {
  listing.erase(folder);
  listing.merge(files);
}

}  // namespace

void Submodules::expand(GitListing& before, GitListing* after, std::vector<std::string>& changed) {
  std::set<std::string> folders;
  for (const auto& [path, entry] : before) {
    if (entry.kind == GitEntry::Kind::OnDisk && !entry.id.empty()) folders.insert(path);
  }
  // A submodule that the change adds is only in the later state.
  for (const std::string& path : changed) {
    if (is_real_folder(path) && !lists_within(before, path)) folders.insert(path);
  }
  for (const std::string& folder : folders) expand_one(folder, before, after, changed);
}

void Submodules::expand_one(const std::string& folder, GitListing& before, GitListing* after,
                            std::vector<std::string>& changed) {
  const bool has_moved = contains(changed, folder);
  if (after != nullptr && !has_moved) return;
  if (DiskTree().kind(join_path(folder, ".git")) == FileKind::Missing) {
    if (has_moved && is_real_folder(folder)) unread_.push_back(folder);
    return;
  }
  const Git& git = gits_.emplace_back(folder);
  const std::string was = commit_at(before, folder);
  const std::string is = after != nullptr ? commit_at(*after, folder) : "";
  if ((!was.empty() && !git.find_commit(was)) || (!is.empty() && !git.find_commit(is)))
    return unread_.push_back(folder);
  const std::vector<std::string> differing =
      git.differing_files(was.empty() ? git.empty_tree() : was, is);
  if (differing.empty()) return;
  changed.insert(changed.end(), differing.begin(), differing.end());
  if (!was.empty()) replace_folder(before, folder, listing_of_commit(git, was));
  if (!is.empty()) replace_folder(*after, folder, listing_of_commit(git, is));
}

}  // namespace spacklint
