#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lint/base/error.h"
#include "lint/base/limits.h"

namespace spacklint {

/// What a path names, after following links. `Other` is a FIFO, a device or a broken link.
enum class FileKind { Missing, File, Directory, Other };

struct DirectoryEntry {
  std::string name;
  FileKind kind = FileKind::Missing;
  bool is_link = false;
};

/// A file could not be read. The message names the cause, but not the file.
class ReadError : public Error {
 public:
  using Error::Error;
};

/// Read-only files: the disk, a git revision or memory. Paths are absolute and normalised.
/// Safe to use from several threads.
class FileTree {
 public:
  virtual ~FileTree() = default;

  virtual FileKind kind(const std::string& path) const = 0;
  /// The entries of `directory`, sorted by name. The list is empty if the path is not a directory.
  virtual std::vector<DirectoryEntry> list(const std::string& directory) const = 0;
  /// The bytes of a regular file within the size limit, which must resolve inside `boundary`,
  /// or where `is_open_to_links` allows. Throws ReadError.
  virtual std::string read(const std::string& path, const std::string& boundary) const = 0;
  /// A number that changes whenever the regular file at `path` changes, and is quicker to get than
  /// the file's bytes. It is 0 if the tree cannot give such a number.
  virtual std::uint64_t stamp(const std::string& /*path*/) const { return 0; }
  /// A number that changes whenever an entry of the folder is added, removed or renamed. It is 0 if
  /// the tree cannot give such a number, or if the folder is a symbolic link.
  virtual std::uint64_t folder_stamp(const std::string& /*directory*/) const { return 0; }
};

class DiskTree final : public FileTree {
 public:
  FileKind kind(const std::string& path) const override;
  std::vector<DirectoryEntry> list(const std::string& directory) const override;
  std::string read(const std::string& path, const std::string& boundary) const override;
  std::uint64_t stamp(const std::string& path) const override;
  std::uint64_t folder_stamp(const std::string& directory) const override;

 private:
  std::uint64_t stamp_of(const std::string& path, FileKind kind) const;
};

/// Files in memory. If a tree `below` is given, every other path is looked up in that tree.
class MemoryTree final : public FileTree {
 public:
  explicit MemoryTree(const FileTree* below = nullptr) : below_(below) {}
  void write(const std::string& path, std::string text) { files_[path] = std::move(text); }

  FileKind kind(const std::string& path) const override;
  std::vector<DirectoryEntry> list(const std::string& directory) const override;
  std::string read(const std::string& path, const std::string& boundary) const override;

 private:
  const FileTree* below_;
  std::map<std::string, std::string> files_;
};

/// The bytes of a regular file on disk, wherever its links lead. Throws ReadError.
std::string read_regular_file(const std::string& path, std::size_t most_bytes);

constexpr std::string_view kLockfile = "spack.lock";

/// The size up to which a FileTree reads the file. Only a lockfile has a higher limit than a
/// recipe.
std::size_t size_limit_for(std::string_view path);

/// Throws the ReadError for a file of `bytes` bytes, if that is past the limit.
void check_file_size(std::size_t bytes, std::size_t most_bytes = limits::kFileBytes);

}  // namespace spacklint
