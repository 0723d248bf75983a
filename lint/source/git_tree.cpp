#include "lint/source/git_tree.h"

#include <algorithm>
#include <system_error>

#include "lint/base/strings.h"
#include "lint/source/checkout.h"
#include "lint/source/path.h"

namespace spacklint {

GitEntry GitEntry::of(std::string_view mode, std::string_view id) {
  return {mode == "120000"   ? Kind::Link
          : mode == "160000" ? Kind::OnDisk
                             : Kind::File,
          std::string(id)};
}

GitListing listing_of_commit(const Git& git, const std::string& commit) {
  const std::string output = git.output({"ls-tree", "-r", "-z", commit});
  GitListing listing;
  for (const std::string_view record : records(output)) {
    // "<mode> <type> <id>\t<path>"
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> fields = split_words(record.substr(0, tab));
    GitEntry& entry = listing[join_path(git.root(), record.substr(tab + 1))];
    entry = GitEntry::of(fields[0], fields[2]);
    entry.holder = &git;
  }
  return listing;
}

bool lists_within(const GitListing& listing, const std::string& path) {
  const auto next = listing.lower_bound(join_path(path, ""));
  return (next != listing.end() && is_within(next->first, path)) || listing.contains(path);
}

GitTree::Resolved GitTree::resolve(const std::string& path, int links_followed) const {
  constexpr int kMostLinks = 40;
  if (!is_within(path, git_.root())) return {path};
  const FileKind absent = links_followed == 0 ? FileKind::Missing : FileKind::Other;
  for (std::string at = path; at != git_.root(); at = parent_path(at)) {
    const auto found = listing_.find(at);
    if (found == listing_.end()) {
      if (lists_within(listing_, at)) return {path, at == path ? FileKind::Directory : absent};
      continue;
    }
    const GitEntry& entry = found->second;
    if (entry.kind == GitEntry::Kind::OnDisk) return {path};
    if (entry.kind == GitEntry::Kind::File) {
      return at == path ? Resolved{path, FileKind::File, &entry} : Resolved{path, absent};
    }
    if (links_followed == kMostLinks) return {path, FileKind::Other};
    std::string target = content(entry, limits::kFileBytes);
    if (!target.starts_with('/')) target = join_path(parent_path(at), target);
    Resolved result = resolve(absolute_path(target + path.substr(at.size())), links_followed + 1);
    // Only the link itself can be a broken link; a name below it is merely missing.
    if (at != path && result.kind == FileKind::Other) result.kind = absent;
    return result;
  }
  return {path, path == git_.root() ? FileKind::Directory : absent};
}

std::string GitTree::content(const GitEntry& entry, std::size_t most_bytes) const {
  return (entry.holder != nullptr ? *entry.holder : git_).blob(entry.id, most_bytes);
}

FileKind GitTree::kind(const std::string& path) const {
  const Resolved target = resolve(path);
  return target.kind ? *target.kind : disk_.kind(target.path);
}

std::vector<DirectoryEntry> GitTree::list(const std::string& directory) const {
  const Resolved target = resolve(directory);
  if (!target.kind) return disk_.list(target.path);
  std::vector<DirectoryEntry> entries;
  const std::string prefix = join_path(target.path, "");
  for (auto file = listing_.lower_bound(prefix);
       file != listing_.end() && file->first.starts_with(prefix); ++file) {
    const auto& [path, entry] = *file;
    const std::size_t slash = path.find('/', prefix.size());
    std::string name = path.substr(prefix.size(), slash - prefix.size());
    if (!entries.empty() && entries.back().name == name) continue;
    entries.push_back({std::move(name),
                       slash != std::string::npos           ? FileKind::Directory
                       : entry.kind == GitEntry::Kind::File ? FileKind::File
                                                            : kind(path),
                       slash == std::string::npos && entry.kind == GitEntry::Kind::Link});
  }
  std::sort(entries.begin(), entries.end(),
            [](const auto& a, const auto& b) { return a.name < b.name; });
  return entries;
}

std::string GitTree::read(const std::string& path, const std::string& boundary) const {
  const Resolved target = resolve(path);
  if (!is_within(target.path, boundary) && !is_within(target.path, resolve(boundary).path)) {
    if (!is_within(path, boundary) || !is_open_to_links(target.path, boundary))
      throw ReadError("it is a link that leads out of the repository");
    // A submodule is read from the disk, where it may have further links.
    if (!target.kind) return disk_.read(path, boundary);
  }
  if (!target.kind) return disk_.read(target.path, boundary);
  if (target.kind == FileKind::Directory) throw ReadError("it is not a regular file");
  if (target.file == nullptr) throw ReadError(std::generic_category().message(ENOENT));
  if (target.file->checked_out) return disk_.read(target.path, parent_path(target.path));
  return content(*target.file, size_limit_for(path));
}

std::uint64_t GitTree::stamp(const std::string& path) const {
  const Resolved target = resolve(path);
  const bool is_on_disk = !target.kind || (target.file != nullptr && target.file->checked_out);
  return is_on_disk && target.path == path ? disk_.stamp(path) : 0;
}

}  // namespace spacklint
