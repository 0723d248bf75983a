#include "trial/spack/run_folder.h"

#include <fmt/chrono.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "lint/base/error.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint::trial {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days kRunsAreKept{7};

/// A hash for a folder's name. It is short, because Spack refuses an install tree whose path is too
/// long for a `#!` line.
std::string short_hash(std::string_view text) {
  return fmt::format("{:08x}", stable_hash(text) & 0xFFFFFFFF);
}

}  // namespace

RunFolder::RunFolder(const std::string& cache, std::string spack) : spack_(std::move(spack)) {
  std::error_code error;
  if (cache.empty()) {
    path_ = fs::temp_directory_path() / "spacklint-trial-XXXXXX";
  } else {
    kept_ = absolute_path(cache) + "/trial";
    const auto oldest = fs::file_time_type::clock::now() - kRunsAreKept;
    // Remove only folders that are named like a run, since the user may have chosen a cache folder
    // that holds something else under this path.
    static const Regex kRunName(R"(^\d{8}-\d{6}-\w{6}$)");
    for (const fs::directory_entry& run : fs::directory_iterator(kept_ + "/runs", error)) {
      if (!kRunName.search(run.path().filename().native())) continue;
      if (run.last_write_time(error) < oldest && !error) fs::remove_all(run.path(), error);
    }
    fs::create_directories(kept_ + "/runs", error);
    path_ = fmt::format("{}/runs/{:%Y%m%d-%H%M%S}-XXXXXX", kept_, fmt::gmtime(std::time(nullptr)));
  }
  if (::mkdtemp(path_.data()) == nullptr) {
    throw Error(fmt::format("cannot make a folder in {}: {}; choose another with --cache-dir",
                            parent_path(path_), std::strerror(errno)));
  }
  if (kept_.empty()) kept_ = path_ + "/cache";
}

RunFolder::~RunFolder() {
  std::error_code ignored;
  for (const std::string& folder : {store() + "/bytecode" + path_, path_ + "/cache"}) {
    fs::remove_all(folder, ignored);
  }
}

std::string RunFolder::store() const { return fmt::format("{}/{}", kept_, short_hash(spack_)); }

SandboxFolders RunFolder::folders(const std::string& name,
                                  const std::vector<SpackRepository>& repositories) const {
  std::string roots;
  for (const SpackRepository& repository : repositories) roots += repository.root + "\n";
  return {store(), fmt::format("{}/checkouts/{}", store(), short_hash(roots)),
          join_path(path_, name)};
}

SandboxFolders RunFolder::folders_for_base(const SandboxFolders& head) const {
  SandboxFolders base{head.store, fmt::format("{}/cache/{}", path_, file_name(head.work)),
                      head.work + "-base"};
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(head.cache)) {
    const fs::path relative = entry.path().lexically_relative(head.cache);
    if (!entry.is_regular_file() || *relative.begin() == "solves") continue;
    const fs::path copy = base.cache / relative;
    fs::create_directories(copy.parent_path());
    fs::copy_file(entry.path(), copy);
    fs::last_write_time(copy, entry.last_write_time());
  }
  return base;
}

}  // namespace spacklint::trial
