#include "lint/source/file_tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <memory>
#include <system_error>

#include "lint/base/descriptor.h"
#include "lint/base/platform.h"
#include "lint/base/string_map.h"
#include "lint/base/strings.h"
#include "lint/source/checkout.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

[[noreturn]] void fail_to_read() { throw ReadError(std::generic_category().message(errno)); }

/// Without O_NONBLOCK, opening a FIFO would wait for a writer.
constexpr int kToRead = O_RDONLY | O_NONBLOCK | O_CLOEXEC;
constexpr int kToList = kToRead | O_DIRECTORY;

bool has_link_below(std::string path, const std::string& boundary) {
  for (struct stat status{}; path.size() > boundary.size(); path = parent_path(path)) {
    if (::lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode)) return true;
  }
  return false;
}

void check_inside(const std::string& path, const std::string& boundary) {
  if (is_within(path, boundary) && !has_link_below(path, boundary)) return;
  std::error_code error;
  const std::string target = std::filesystem::canonical(path, error);
  if (error) throw ReadError(error.message());
  const std::string inside = std::filesystem::canonical(boundary, error);
  if (is_within(target, inside)) return;
  if (error || !is_within(path, boundary) || !is_open_to_links(target, inside))
    throw ReadError("it is a link that leads out of the repository");
}

std::string read_whole(const Descriptor& file, std::size_t most_bytes) {
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) fail_to_read();
  if (!S_ISREG(status.st_mode)) throw ReadError("it is not a regular file");
  check_file_size(status.st_size, most_bytes);
  std::string text(status.st_size, '\0');
  for (std::size_t done = 0; done < text.size();) {
    const ssize_t count = ::read(file.get(), text.data() + done, text.size() - done);
    if (count < 0) fail_to_read();
    if (count == 0) text.resize(done);
    done += count;
  }
  return text;
}

FileKind kind_of(const struct stat& status) {
  if (S_ISDIR(status.st_mode)) return FileKind::Directory;
  return S_ISREG(status.st_mode) ? FileKind::File : FileKind::Other;
}

void sort_by_name(std::vector<DirectoryEntry>& entries) {
  std::sort(entries.begin(), entries.end(),
            [](const auto& a, const auto& b) { return a.name < b.name; });
}

}  // namespace

std::size_t size_limit_for(std::string_view path) {
  return file_name(path) == kLockfile ? limits::kConcreteSpecBytes : limits::kFileBytes;
}

void check_file_size(std::size_t bytes, std::size_t most_bytes) {
  if (bytes > most_bytes) {
    throw ReadError(fmt::format("it is larger than the limit of {} bytes", most_bytes));
  }
}

FileKind DiskTree::kind(const std::string& path) const {
  struct stat status {};
  if (::lstat(path.c_str(), &status) != 0) return FileKind::Missing;
  if (S_ISLNK(status.st_mode) && ::stat(path.c_str(), &status) != 0) return FileKind::Other;
  return kind_of(status);
}

std::vector<DirectoryEntry> DiskTree::list(const std::string& directory) const {
  std::vector<DirectoryEntry> entries;
  const Descriptor opened(::open(directory.c_str(), kToList));
  if (!opened) return entries;
  platform::list_folder(opened.get(), [&](std::string_view name, unsigned char type) {
    if (name == "." || name == "..") return;
    entries.push_back({std::string(name),
                       type == DT_DIR   ? FileKind::Directory
                       : type == DT_REG ? FileKind::File
                                        : kind(join_path(directory, name)),
                       type == DT_LNK});
  });
  sort_by_name(entries);
  return entries;
}

std::string DiskTree::read(const std::string& path, const std::string& boundary) const {
  if (is_within(path, boundary)) {
    if (const Descriptor file = platform::open_without_links(AT_FDCWD, path.c_str(), kToRead))
      return read_whole(file, size_limit_for(path));
  }
  check_inside(path, boundary);
  return read_regular_file(path, size_limit_for(path));
}

std::uint64_t DiskTree::stamp_of(const std::string& path, FileKind kind) const {
  // File times are coarse, so a file that has just changed may change again and keep the same
  // times. Such a file gets no stamp.
  constexpr std::time_t kSecondsToSettle = 2;
  struct stat status {};
  if (::lstat(path.c_str(), &status) != 0 || kind_of(status) != kind ||
      status.st_ctime + kSecondsToSettle >= std::time(nullptr)) {
    return 0;
  }
  const std::int64_t facts[] = {static_cast<std::int64_t>(status.st_ino),
                                status.st_size,
                                status.st_ctime,
                                platform::time_changed(status).tv_nsec,
                                status.st_mtime,
                                platform::time_modified(status).tv_nsec};
  return hash_of({reinterpret_cast<const char*>(facts), sizeof(facts)});
}

std::uint64_t DiskTree::stamp(const std::string& path) const {
  return stamp_of(path, FileKind::File);
}

std::uint64_t DiskTree::folder_stamp(const std::string& directory) const {
  return stamp_of(directory, FileKind::Directory);
}

std::string read_regular_file(const std::string& path, std::size_t most_bytes) {
  return read_whole(Descriptor(::open(path.c_str(), kToRead)), most_bytes);
}

FileKind MemoryTree::kind(const std::string& path) const {
  if (files_.contains(path)) return FileKind::File;
  const auto next = files_.lower_bound(join_path(path, ""));
  if (next != files_.end() && is_within(next->first, path)) return FileKind::Directory;
  return below_ != nullptr ? below_->kind(path) : FileKind::Missing;
}

std::vector<DirectoryEntry> MemoryTree::list(const std::string& directory) const {
  std::vector<DirectoryEntry> entries;
  if (below_ != nullptr) entries = below_->list(directory);
  const std::string prefix = join_path(directory, "");
  for (auto file = files_.lower_bound(prefix);
       file != files_.end() && file->first.starts_with(prefix); ++file) {
    const std::size_t slash = file->first.find('/', prefix.size());
    entries.push_back({file->first.substr(prefix.size(), slash - prefix.size()),
                       slash == std::string::npos ? FileKind::File : FileKind::Directory});
  }
  sort_by_name(entries);
  entries.erase(std::unique(entries.begin(), entries.end(),
                            [](const auto& a, const auto& b) { return a.name == b.name; }),
                entries.end());
  return entries;
}

std::string MemoryTree::read(const std::string& path, const std::string& boundary) const {
  if (const auto file = files_.find(path); file != files_.end()) {
    check_file_size(file->second.size(), size_limit_for(path));
    return file->second;
  }
  if (below_ == nullptr) throw ReadError(std::generic_category().message(ENOENT));
  return below_->read(path, boundary);
}

}  // namespace spacklint
