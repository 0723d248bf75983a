#include "lint/store/cache_file.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "lint/base/build_id.h"
#include "lint/base/bytes.h"
#include "lint/base/invariant.h"
#include "lint/base/strings.h"
#include "lint/source/atomic_write.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

constexpr std::string_view kCacheSuffix = ".findings";

/// Removes all but the newest cache files that fit in `most_bytes`. Temporary files that a killed
/// run left behind count as cache files.
void remove_oldest(const std::string& folder, std::size_t most_bytes) {
  namespace fs = std::filesystem;
  std::multimap<fs::file_time_type, fs::directory_entry, std::greater<>> newest_first;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    if (contains(file.path().filename().native(), kCacheSuffix))
      newest_first.emplace(file.last_write_time(), file);
  }
  std::size_t total = 0;
  for (const auto& [time, file] : newest_first) {
    // Even a small file takes up a whole disk block.
    total += std::max<std::size_t>(file.file_size(), 4096);
    if (total > most_bytes) fs::remove(file);
  }
}

}  // namespace

CacheFile::CacheFile(const std::string& folder, std::string_view key, std::string_view command)
    : key_(std::string(build_id()).append(key)),
      path_(fmt::format("{}/{}/{:016x}{}", folder, command, digest_of(key_), kCacheSuffix)) {}

std::string CacheFile::checksum(std::string_view bytes) const {
  return fmt::format("{:016x}", digest_of(bytes) ^ digest_of(key_));
}

std::string CacheFile::load() const {
  try {
    std::string bytes = read_regular_file(path_, kMostBytes);
    const std::size_t size = bytes.size() - std::min(bytes.size(), checksum("").size());
    if (bytes.substr(size) != checksum(std::string_view(bytes).substr(0, size))) return "";
    bytes.resize(size);
    return bytes;
  } catch (const ReadError&) {
    return "";
  }
}

bool CacheFile::write(std::string bytes) const {
  try {
    std::filesystem::create_directories(parent_path(path_));
    const std::string sum = checksum(bytes);
    // Every checksum must have the same length, since that is how `load` finds it at the file's
    // end.
    SPACKLINT_ASSERT(sum.size() == checksum("").size());
    bytes += sum;
    const bool is_new = !std::filesystem::exists(path_);
    write_atomically(path_, bytes, Flush::No);
    return is_new;
  } catch (const std::runtime_error&) {
    return false;
  }
}

void CacheFile::trim_folder(std::size_t most_bytes) const {
  try {
    remove_oldest(parent_path(path_), most_bytes);
  } catch (const std::runtime_error&) {
    return;
  }
}

}  // namespace spacklint
