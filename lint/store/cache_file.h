#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace spacklint {

/// One file of the cache folder. Errors are never reported: a file that is missing, damaged or made
/// by another build counts as empty, and a failure to write is ignored.
class CacheFile {
 public:
  /// The size limit for all the files of one cache folder together. The oldest are removed first.
  static constexpr std::size_t kMostBytes = std::size_t{128} << 20;

  /// Runs with different `key`s do not share a file. Each `command` has a folder of its own.
  CacheFile(const std::string& folder, std::string_view key, std::string_view command = "check");

  /// The bytes that were last saved, or "" if the file is missing or cannot be used.
  std::string load() const;
  /// Replaces the file atomically, so that if two runs write at once, the later one wins. Returns
  /// true if the file was written and did not exist before.
  bool write(std::string bytes) const;
  /// Removes the oldest cache files in this file's folder, until the rest fit in `most_bytes`.
  void trim_folder(std::size_t most_bytes = kMostBytes) const;
  void save(std::string bytes, std::size_t most_bytes = kMostBytes) const {
    write(std::move(bytes));
    trim_folder(most_bytes);
  }

 private:
  std::string checksum(std::string_view bytes) const;

  std::string key_;
  std::string path_;
};

}  // namespace spacklint
