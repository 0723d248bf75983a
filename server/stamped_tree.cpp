#include "server/stamped_tree.h"

#include "lint/repo/repository_files.h"

namespace spacklint::server {
namespace {

/// The size limit for a file that is hashed. It is high because a baseline may be much larger than
/// a recipe.
constexpr std::size_t kMostBytes = 64 * limits::kFileBytes;

std::uint64_t any_stamp(const std::string& path) {
  const std::uint64_t of_file = DiskTree().stamp(path);
  return of_file != 0 ? of_file : DiskTree().folder_stamp(path);
}

std::uint64_t content_digest(const std::string& path) {
  try {
    return digest_of(DiskTree().kind(path) == FileKind::Directory
                         ? encode_listing(DiskTree().list(path))
                         : read_regular_file(path, kMostBytes));
  } catch (const ReadError& error) {
    return digest_of(error.what());
  }
}

}  // namespace

void StampedTree::note(const std::string& path) const {
  const std::lock_guard lock(mutex_);
  if (seen_.contains(path)) return;
  const std::uint64_t stamp = any_stamp(path);
  seen_[path] = {stamp, stamp == 0 ? content_digest(path) : 0};
}

/// Records the stamp of `path`, and returns it. A stamp of 0 is not recorded, since the caller then
/// goes on to read the path, which records it.
std::uint64_t StampedTree::noted(const std::string& path, std::uint64_t stamp) const {
  const std::lock_guard lock(mutex_);
  if (stamp != 0) seen_.try_emplace(path, Seen{stamp});
  return stamp;
}

FileKind StampedTree::kind(const std::string& path) const {
  const FileKind found = disk_.kind(path);
  // Do not watch a missing recipe. If it appears, the listing of its packages folder changes, and
  // half-typed package names would add many such paths.
  if (found == FileKind::File || (found == FileKind::Missing && !path.ends_with("/package.py")))
    note(path);
  return found;
}

std::vector<DirectoryEntry> StampedTree::list(const std::string& directory) const {
  note(directory);
  return disk_.list(directory);
}

std::string StampedTree::read(const std::string& path, const std::string& boundary) const {
  note(path);
  return disk_.read(path, boundary);
}

bool StampedTree::has_changed() const {
  const std::lock_guard lock(mutex_);
  for (auto& [path, seen] : seen_) {
    const std::uint64_t stamp = any_stamp(path);
    if ((stamp == 0 || stamp != seen.stamp) && content_digest(path) != seen.content) return true;
    seen.stamp = stamp;
  }
  return false;
}

}  // namespace spacklint::server
