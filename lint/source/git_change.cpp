#include "lint/source/git_change.h"

#include <fmt/format.h>

#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "lint/source/spliced_tree.h"

// The files of a revision are listed by taking git's index and undoing its differences from that
// revision. That is quick because the index is one flat file, whereas `git ls-tree` would unpack a
// tree object for every package.
namespace spacklint {
namespace {

/// The output of three git commands: the index's files, how `base` differs from the index, and how
/// the work tree differs from it.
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

  /// The files of git's index. Throws Error if a path has an unresolved merge conflict.
  GitListing index() const {
    GitListing listing;
    for (const std::string_view record : records(answers_[1])) {
      // A record is "<tag> <mode> <id> <stage>\t<path>". Any tag but H marks a file that git does
      // not compare with the disk.
      const std::size_t tab = record.find('\t');
      const std::string path = join_path(root_, record.substr(tab + 1));
      GitEntry entry = GitEntry::of(record.substr(2, 6), record.substr(9, tab - 11));
      entry.checked_out = record[0] == 'H';
      entry.is_left_out = record[0] == 'S';
      if (record[tab - 1] != '0') {
        throw Error(fmt::format("{} has an unresolved conflict: resolve it, then `git add` it",
                                relative_path(path)));
      }
      listing.emplace_hint(listing.end(), path, std::move(entry));
    }
    return listing;
  }

  /// Turns `listing` from the index's files into the files of the base commit, and adds the paths
  /// at which they differ to `changed`.
  void undo(GitListing& listing, std::vector<std::string>& changed) const {
    const std::vector<std::string_view> parts = records(answers_[2]);
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
      // ":<old mode> <new mode> <old id> <new id> <status>", then the path.
      const std::vector<std::string_view> fields = split_words(parts[i].substr(1));
      changed.push_back(join_path(root_, parts[i + 1]));
      listing.erase(changed.back());
      if (fields[0] != "000000") listing[changed.back()] = GitEntry::of(fields[0], fields[2]);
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

/// The files of the work tree, including those that a sparse checkout leaves off the disk. `edited`
/// are the files that differ from `index`.
std::unique_ptr<FileTree> work_tree(const Git& git, const GitListing& index,
                                    const std::vector<std::string>& edited) {
  if (std::ranges::none_of(index, [](const auto& each) { return each.second.is_left_out; }))
    return std::make_unique<DiskTree>();
  GitListing listing = index;
  for (const std::string& path : edited) {
    listing.erase(path);
    if (DiskTree().kind(path) != FileKind::Missing) listing[path].checked_out = true;
  }
  return std::make_unique<GitTree>(git, std::move(listing));
}

}  // namespace

GitChange GitChange::since(const Git& git, const std::string& ref,
                           const std::vector<std::string>& lookup_folders) {
  return against(git, git.merge_base(ref), lookup_folders);
}

GitChange GitChange::against(const Git& git, const std::string& base,
                             const std::vector<std::string>& lookup_folders) {
  const GitState state(git, base,
                       {"status", "--porcelain", "--untracked-files=all", "--no-renames",
                        "--ignore-submodules=all", "-z"});
  GitChange change;
  GitListing listing = state.index();
  std::vector<std::string> on_disk = lookup_folders;
  for (const std::string_view record : state.disk_records()) {
    // A record is "XY <path>". Git lists a folder, and not its files, only if it is a nested
    // repository.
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
  change.after_ = work_tree(git, listing, change.paths_);
  state.undo(listing, change.paths_);
  change.submodules_.expand(listing, nullptr, change.paths_);
  sort_unique(change.paths_);
  change.before_ = std::make_unique<GitTree>(git, std::move(listing));
  return change;
}

GitChange GitChange::staged(const Git& git, const std::vector<std::string>& lookup_folders) {
  const std::optional<std::string> head = git.find_commit("HEAD");
  const GitState state(git, head ? *head : git.empty_tree(),
                       {"diff-files", "--name-status", "--ignore-submodules=all", "-z"});
  GitListing listing = state.index();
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
  GitListing staged = listing;
  state.undo(listing, change.paths_);
  change.submodules_.expand(listing, &staged, change.paths_);
  sort_unique(change.paths_);
  change.before_ = std::make_unique<GitTree>(git, std::move(listing));
  change.after_ = std::make_unique<GitTree>(git, std::move(staged));
  return change;
}

GitChange GitChange::of_folders(const std::vector<std::string>& folders, const std::string& ref) {
  GitChange change;
  auto before = std::make_unique<SplicedTree>();
  bool is_known = false;
  for (const std::string& folder : folders) {
    const Git& git = change.gits_.emplace_back(folder);
    const std::optional<std::string> commit = git.find_commit(ref);
    if (!commit) continue;
    is_known = true;
    GitChange whole = against(git, *commit, {});
    if (whole.before().kind(folder) == FileKind::Missing)
      throw Error(fmt::format("{} did not exist at {}", relative_path(folder), ref));
    std::ranges::copy_if(whole.paths_, std::back_inserter(change.paths_),
                         [&](const std::string& path) { return is_within(path, folder); });
    before->splice(folder, *change.parts_.emplace_back(std::move(whole)).before_);
  }
  if (!is_known) change.gits_.back().commit(ref);
  sort_unique(change.paths_);
  change.before_ = std::move(before);
  change.after_ = std::make_unique<DiskTree>();
  return change;
}

GitChange GitChange::of_texts(const std::map<std::string, std::string>& earlier) {
  GitChange change;
  change.after_ = std::make_unique<DiskTree>();
  auto before = std::make_unique<MemoryTree>(change.after_.get());
  for (const auto& [path, text] : earlier) {
    before->write(path, text);
    change.paths_.push_back(path);
  }
  change.before_ = std::move(before);
  return change;
}

std::unique_ptr<FileTree> GitChange::whole_work_tree(
    const Git& git, const std::vector<std::string>& lookup_folders) {
  return against(git, git.commit("HEAD"), lookup_folders).after_;
}

std::unique_ptr<FileTree> tree_of_commit(const Git& git, const std::string& ref,
                                         const std::vector<std::string>& lookup_folders) {
  GitListing listing = listing_of_commit(git, git.commit(ref));
  add_untracked_folders(listing, lookup_folders);
  return std::make_unique<GitTree>(git, std::move(listing));
}

}  // namespace spacklint
