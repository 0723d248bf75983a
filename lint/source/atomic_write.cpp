#include "lint/source/atomic_write.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <system_error>

#include "lint/base/regex.h"
#include "lint/source/descriptor.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

[[noreturn]] void fail_to_write(const std::string& path, std::string_view cause) {
  throw Error(fmt::format("cannot write {}: {}", relative_path(path), cause));
}

bool write_all(int file, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(file, text.data(), text.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) text.remove_prefix(count);
  }
  return true;
}

}  // namespace

void write_atomically(const std::string& path, std::string_view text, Flush flush) {
  struct stat old {};
  const bool exists = ::lstat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) fail_to_write(path, "it is not a regular file");

  static std::atomic<unsigned> serial = 0;
  const std::string temporary = fmt::format("{}.{}-{}.tmp", path, ::getpid(), serial++);
  const Descriptor file(::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) fail_to_write(path, std::generic_category().message(errno));
  // Only root may give a file away; for anyone else, a file of their own is the usual result.
  if (exists) std::ignore = ::fchown(file.get(), old.st_uid, old.st_gid);
  if (!write_all(file.get(), text) || (exists && ::fchmod(file.get(), old.st_mode & 07777) != 0) ||
      (flush == Flush::Yes && ::fdatasync(file.get()) != 0) ||
      ::rename(temporary.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    ::unlink(temporary.c_str());
    fail_to_write(path, std::generic_category().message(cause));
  }
}

void rewrite_file(const std::string& path, const std::string& boundary, std::string_view before,
                  std::string_view after) {
  for (std::string part = path; part.size() > boundary.size(); part = parent_path(part)) {
    if (std::filesystem::is_symlink(part)) fail_to_write(path, "it is reached through a link");
  }
  try {
    if (DiskTree().read(path, boundary) != before) fail_to_write(path, "it was edited meanwhile");
  } catch (const ReadError& error) {
    fail_to_write(path, error.what());
  }
  write_atomically(path, after);
}

void remove_abandoned_writes(const std::string& path) {
  static const Regex kTemporary(R"(^(.+)\.(\d{1,9})-\d+\.tmp$)");
  for (const DirectoryEntry& entry : DiskTree().list(parent_path(path))) {
    const auto parts = kTemporary.search(entry.name);
    if (!parts || (*parts)[1] != file_name(path)) continue;
    const bool writer_is_gone =
        ::kill(std::stoi(std::string((*parts)[2])), 0) != 0 && errno == ESRCH;
    if (writer_is_gone) ::unlink(join_path(parent_path(path), entry.name).c_str());
  }
}

}  // namespace spacklint
