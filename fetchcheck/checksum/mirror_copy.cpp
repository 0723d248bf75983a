#include "fetchcheck/checksum/mirror_copy.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <filesystem>

#include "fetchcheck/sources/mirror.h"
#include "lint/base/platform.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint::fetch {
namespace {

constexpr std::string_view kPartialPrefix = ".spacklint-partial-";

[[noreturn]] void fail_to_fill(const std::string& folder, int cause = errno) {
  throw Error(
      fmt::format("cannot fill the mirror {}: {}", folder, std::generic_category().message(cause)));
}

}  // namespace

void MirrorCopy::prepare(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail_to_fill(folder, error.value());
  for (const DirectoryEntry& entry : DiskTree().list(absolute_path(folder))) {
    if (!entry.name.starts_with(kPartialPrefix)) continue;
    const std::string path = join_path(folder, entry.name);
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (file && ::flock(file.get(), LOCK_EX | LOCK_NB) == 0) ::unlink(path.c_str());
  }
}

bool MirrorCopy::exists(std::string_view sha256, const std::set<std::string>& suffixes) const {
  return std::all_of(suffixes.begin(), suffixes.end(), [&](const std::string& suffix) {
    std::error_code ignored;
    return std::filesystem::exists(join_path(folder_, content_path(sha256, suffix)), ignored);
  });
}

void MirrorCopy::begin() {
  discard();
  const std::string path =
      join_path(folder_, fmt::format("{}{}-{}", kPartialPrefix, ::getpid(), fmt::ptr(this)));
  file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file_) fail_to_fill(folder_);
  partial_ = path;
  ::flock(file_.get(), LOCK_EX);
}

void MirrorCopy::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
    if (count < 0) fail_to_fill(folder_);
    bytes.remove_prefix(count);
  }
}

void MirrorCopy::keep(std::string_view sha256, const std::set<std::string>& suffixes) {
  // Spack does not look further when a mirror's file is damaged, so a crash must not leave one.
  if (!platform::flush_to_disk(file_.get())) fail_to_fill(folder_);
  std::string previous;
  for (const std::string& suffix : suffixes) {
    const std::string path = join_path(folder_, content_path(sha256, suffix));
    std::error_code error;
    std::filesystem::create_directories(parent_path(path), error);
    if (!error && !previous.empty()) std::filesystem::create_hard_link(previous, partial_, error);
    if (!error) std::filesystem::rename(partial_, path, error);
    if (error) fail_to_fill(folder_, error.value());
    previous = path;
  }
  discard();
}

void MirrorCopy::discard() {
  if (!partial_.empty()) ::unlink(std::exchange(partial_, "").c_str());
  file_ = Descriptor();
}

}  // namespace spacklint::fetch
