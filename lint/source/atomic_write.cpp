#include "lint/source/atomic_write.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <atomic>
#include <csignal>
#include <system_error>

#include "lint/base/platform.h"
#include "lint/base/regex.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint {

void fail_to_write(const std::string& path, std::string_view cause) {
  const std::string reason =
      cause.empty() ? std::generic_category().message(errno) : std::string(cause);
  throw Error(fmt::format("cannot write {}: {}", relative_path(path), reason));
}

bool write_from_start(int file, std::string_view text) {
  for (std::size_t done = 0; done < text.size();) {
    const ssize_t count =
        ::pwrite(file, text.data() + done, text.size() - done, static_cast<off_t>(done));
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += count;
  }
  return true;
}

Replacement::Replacement(std::string target, mode_t mode) : target_(std::move(target)) {
  static std::atomic<unsigned> serial = 0;
  path_ = fmt::format("{}.{}-{}.tmp", target_, ::getpid(), serial++);
  file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file_) fail_to_write(target_);
}

Replacement::~Replacement() {
  if (!path_.empty()) ::unlink(path_.c_str());
}

void Replacement::fill(std::string_view text, Flush flush) {
  if (!write_from_start(file_.get(), text) ||
      (flush == Flush::Yes && !platform::flush_to_disk(file_.get())))
    fail_to_write(target_);
}

void Replacement::take_place() {
  if (::rename(path_.c_str(), target_.c_str()) != 0) fail_to_write(target_);
  path_.clear();
}

void write_atomically(const std::string& path, std::string_view text, Flush flush) {
  struct stat old {};
  const bool exists = ::lstat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) fail_to_write(path, "it is not a regular file");
  Replacement replacement(path, exists ? old.st_mode & 0777 : 0666);
  replacement.fill(text, flush);
  replacement.take_place();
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
