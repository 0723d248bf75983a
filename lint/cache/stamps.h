#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "lint/base/string_table.h"
#include "lint/source/file_tree.h"

namespace spacklint {

/// The stamps of a tree as one run first saw them. A run asks several questions about each folder
/// and recipe, and this makes one system call for each. Safe to use from several threads.
class Stamps {
 public:
  explicit Stamps(const FileTree& files) : files_(files) {}

  std::uint64_t of_folder(std::string_view directory) const;
  std::uint64_t of_file(const std::string& path) const;

 private:
  static constexpr std::uint64_t kNotTaken = UINT64_MAX;

  struct Folder {
    std::atomic<std::uint64_t> own = kNotTaken;
    std::atomic<std::uint64_t> recipe = kNotTaken;
  };

  template <typename Take>
  std::uint64_t once(std::string_view directory, std::atomic<std::uint64_t> Folder::*stamp,
                     Take take) const;

  const FileTree& files_;
  /// Several, so that threads seldom wait to add a folder.
  mutable std::array<StringTable<Folder>, 16> folders_;
};

}  // namespace spacklint
