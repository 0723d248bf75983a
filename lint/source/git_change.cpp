#include "lint/source/git_change.h"

#include <fmt/core.h>

#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"

// A revision is listed as the index with its differences undone: both come from one flat file,
// whereas `git ls-tree` would unpack a tree object for every package.
namespace spacklint {
namespace {

std::vector<std::string_view> records(std::string_view output) {
  std::vector<std::string_view> parts = split(output, '\0');
  parts.pop_back();
  return parts;
}

GitEntry entry_of(std::string_view mode, std::string_view id) {
  return {mode == "120000"   ? GitEntry::Kind::Link
          : mode == "160000" ? GitEntry::Kind::OnDisk
                             : GitEntry::Kind::File,
          std::string(id)};
}

/// What git says of the index, of how `base` differs from it, and of how the work tree does.
class GitState {
 public:
  GitState(const Git& git, const std::string& base, const std::vector<std::string>& disk_query)
      : root_(git.root()) {
    const std::vector<std::vector<std::string>> queries = {
        disk_query,
        {"ls-files", "--stage", "-v", "-z"},
        {"diff-index", "--cached", "--raw", "--no-renames", "--ita-invisible-in-index", "-z", base,
         "--"}};
    parallel_for(queries.size(), queries.size(),
                 [&](std::size_t i) { answers_[i] = git.output(queries[i]); });
  }

  std::vector<std::string_view> disk_records() const { return records(answers_[0]); }

  /// Sets `conflict` to a path that is not merged, if there is one.
  GitListing index(std::string& conflict) const {
    GitListing listing;
    for (const std::string_view record : records(answers_[1])) {
      // "<tag> <mode> <id> <stage>\t<path>". Any tag but H marks a file that git does not watch.
      const std::size_t tab = record.find('\t');
      const std::string path = join_path(root_, record.substr(tab + 1));
      GitEntry entry = entry_of(record.substr(2, 6), record.substr(9, tab - 11));
      entry.checked_out = record[0] == 'H';
      if (record[tab - 1] != '0') conflict = path;
      listing.emplace_hint(listing.end(), path, std::move(entry));
    }
    return listing;
  }

  /// Turns the index into the base, and adds the paths at which they differ to `changed`.
  void undo(GitListing& listing, std::vector<std::string>& changed) const {
    const std::vector<std::string_view> parts = records(answers_[2]);
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
      // ":<old mode> <new mode> <old id> <new id> <status>", then the path.
      const std::vector<std::string_view> fields = split_words(parts[i].substr(1));
      changed.push_back(join_path(root_, parts[i + 1]));
      listing.erase(changed.back());
      if (fields[0] != "000000") listing[changed.back()] = entry_of(fields[0], fields[2]);
    }
  }

 private:
  std::string root_;
  std::string answers_[3];
};

void mark_as_edited(GitListing& listing, const std::string& path) {
  if (const auto file = listing.find(path); file != listing.end()) file->second.checked_out = false;
}

void add_untracked_folders(GitListing& listing, const std::vector<std::string>& folders) {
  for (const std::string& name : folders) {
    const std::string folder = absolute_path(name);
    if (!lists_within(listing, folder)) listing[folder].kind = GitEntry::Kind::OnDisk;
  }
}

}  // namespace

GitChange GitChange::since(const Git& git, const std::string& ref,
                           const std::vector<std::string>& lookup_folders) {
  const GitState state(git, git.merge_base(ref),
                       {"status", "--porcelain", "--untracked-files=all", "--no-renames",
                        "--ignore-submodules=all", "-z"});
  GitChange change;
  std::string conflict;
  GitListing listing = state.index(conflict);
  std::vector<std::string> on_disk = lookup_folders;
  for (const std::string_view record : state.disk_records()) {
    // "XY <path>". Only a repository of its own is shown as a folder.
    const std::string path = join_path(git.root(), record.substr(3));
    (path.ends_with('/') ? on_disk : change.paths_).push_back(path);
    mark_as_edited(listing, path);
    if (record[1] == 'A') listing.erase(path);
  }
  add_untracked_folders(listing, on_disk);
  std::erase_if(change.paths_, [&](const std::string& path) {
    return std::any_of(on_disk.begin(), on_disk.end(), [&](const std::string& name) {
      const auto folder = listing.find(absolute_path(name));
      return folder != listing.end() && is_within(path, folder->first);
    });
  });
  state.undo(listing, change.paths_);
  sort_unique(change.paths_);
  change.before_ = std::make_unique<GitTree>(git, std::move(listing));
  change.after_ = std::make_unique<DiskTree>();
  return change;
}

GitChange GitChange::staged(const Git& git, const std::vector<std::string>& lookup_folders) {
  std::optional<std::string> base = git.find_commit("HEAD");
  if (!base) base = trim(git.output({"hash-object", "-t", "tree", "--stdin"}));
  const GitState state(git, *base,
                       {"diff-files", "--name-status", "--ignore-submodules=all", "-z"});
  std::string conflict;
  GitListing listing = state.index(conflict);
  if (!conflict.empty()) {
    throw Error(fmt::format("{} has an unresolved conflict: resolve it, then `git add` it",
                            relative_path(conflict)));
  }
  const std::vector<std::string_view> parts = state.disk_records();
  for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
    const std::string path = join_path(git.root(), parts[i + 1]);
    mark_as_edited(listing, path);
    // After `git add --intent-to-add`, the index names a file that a commit would leave out.
    if (parts[i] == "A") listing.erase(path);
  }
  add_untracked_folders(listing, lookup_folders);
  GitChange change;
  if (const auto merged = git.find_commit("MERGE_HEAD"))
    change.merged_ = tree_of_commit(git, *merged, lookup_folders);
  change.after_ = std::make_unique<GitTree>(git, listing);
  state.undo(listing, change.paths_);
  sort_unique(change.paths_);
  change.before_ = std::make_unique<GitTree>(git, std::move(listing));
  return change;
}

std::unique_ptr<FileTree> tree_of_commit(const Git& git, const std::string& ref,
                                         const std::vector<std::string>& lookup_folders) {
  const std::string output = git.output({"ls-tree", "-r", "-z", git.commit(ref)});
  GitListing listing;
  for (const std::string_view record : records(output)) {
    // "<mode> <type> <id>\t<path>"
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> fields = split_words(record.substr(0, tab));
    listing[join_path(git.root(), record.substr(tab + 1))] = entry_of(fields[0], fields[2]);
  }
  add_untracked_folders(listing, lookup_folders);
  return std::make_unique<GitTree>(git, std::move(listing));
}

}  // namespace spacklint
