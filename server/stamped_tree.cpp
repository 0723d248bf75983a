#include "server/stamped_tree.h"

#include <algorithm>
#include <filesystem>

namespace spacklint::server {
namespace {

/// The same for all that is missing.
std::uint64_t stamp_of(const std::string& path) {
  std::error_code missing;
  return std::filesystem::last_write_time(path, missing).time_since_epoch().count();
}

}  // namespace

void StampedTree::note(const std::string& path) const {
  const std::uint64_t stamp = stamp_of(path);
  const std::lock_guard lock(mutex_);
  stamps_.try_emplace(path, stamp);
}

FileKind StampedTree::kind(const std::string& path) const {
  const FileKind found = disk_.kind(path);
  // A recipe that is missing shows in the list of packages, and half-typed names are many.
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
  return std::ranges::any_of(stamps_,
                             [](const auto& each) { return stamp_of(each.first) != each.second; });
}

}  // namespace spacklint::server
