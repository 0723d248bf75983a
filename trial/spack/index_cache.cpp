#include "trial/spack/index_cache.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "lint/base/strings.h"
#include "lint/source/atomic_write.h"

namespace spacklint::trial {
namespace {

namespace fs = std::filesystem;

/// A hash of the names, sizes and times of the files at or below `path`, which changes whenever one
/// of them does.
std::uint64_t stamp_of(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    return stable_hash(fmt::format("{} {} {}", path.filename().string(), fs::file_size(path, error),
                                   fs::last_write_time(path, error).time_since_epoch().count()));
  }
  std::uint64_t stamp = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    const bool may_loop = entry.is_symlink(error) && entry.is_directory(error);
    if (!may_loop && entry.path().filename() != "__pycache__") stamp += stamp_of(entry.path());
  }
  return stamp;
}

}  // namespace

void drop_stale_indexes(const std::string& cache, const SpackRepository& repository) {
  const std::string prefix = repository.name_space + "-";
  std::error_code error;
  std::vector<fs::path> indexes;
  auto indexed = fs::file_time_type::min();
  for (const char* kind : {"providers", "tags", "patches"}) {
    for (const auto& entry : fs::directory_iterator(cache + "/index/" + kind, error)) {
      if (!entry.path().filename().string().starts_with(prefix)) continue;
      indexes.push_back(entry.path());
      indexed = std::max(indexed, entry.last_write_time(error));
    }
  }

  const std::string record = fmt::format("{}/{}stamps", cache, prefix);
  const std::string recorded = read_tail(record);
  std::map<std::string_view, std::string_view> before;
  for (const std::string_view line : split(recorded, '\n')) {
    if (line.size() > 17) before.emplace(line.substr(17), line.substr(0, 16));
  }

  std::vector<fs::path> folders = {repository.root + "/build_systems"};
  for (const auto& entry : fs::directory_iterator(repository.packages_directory, error)) {
    if (fs::exists(entry.path() / "package.py", error)) folders.push_back(entry.path());
  }
  bool stale = false;
  std::string stamps;
  for (const fs::path& folder : folders) {
    const std::string name = folder.filename();
    const std::string stamp = fmt::format("{:016x}", stamp_of(folder));
    const auto known = before.extract(name);
    // For a missing package.py, `last_write_time` returns the earliest possible time.
    const bool spack_will_notice = fs::last_write_time(folder / "package.py", error) > indexed;
    stale |= (!known || known.mapped() != stamp) && !spack_will_notice;
    stamps += fmt::format("{} {}\n", stamp, name);
  }
  if (stale || !before.empty()) {
    for (const fs::path& index : indexes) fs::remove(index, error);
  }
  write_atomically(record, stamps);
}

}  // namespace spacklint::trial
