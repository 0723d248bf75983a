#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace spacklint {

/// One file of the cache folder. Nothing here fails: a file that is missing, damaged or made by
/// another build counts as empty, and one that cannot be written is not.
class CacheFile {
 public:
  /// For all the files of a folder together. The oldest go first.
  static constexpr std::size_t kMostBytes = std::size_t{128} << 20;

  /// Runs with different `key`s do not share a file. Each `command` has a folder of its own.
  CacheFile(const std::string& folder, std::string_view key, std::string_view command = "check");

  /// What was last saved, or nothing.
  std::string load() const;
  /// Replaces the file in one step, so that of two runs at once the later wins.
  /// Returns whether that added a file to the folder.
  bool write(std::string bytes) const;
  /// Removes the oldest files of this one's folder, until the others fit.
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
