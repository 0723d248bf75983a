#include "lint/source/user_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <system_error>

#include <chrono>
#include <thread>
#include "lint/base/platform.h"
#include "lint/source/atomic_write.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// An existing file, opened for writing and locked, so that no other spacklint process changes it
/// while this object lives.
class LockedFile {
 public:
  /// `patience` is how long to wait while another program holds the lock and changes nothing.
  LockedFile(const std::string& path, std::chrono::milliseconds patience) : path_(path) {
    // Another run that held the lock may have replaced the file. The new file is then opened and
    // locked.
    do {
      open();
      lock(patience);
    } while (!is_still_in_place());
  }

  void change(std::string_view before, std::string_view after) const {
    remove_abandoned_writes(path_);
    Replacement replacement(path_, S_IRUSR | S_IWUSR);
    replacement.fill(after, Flush::Yes);
    const bool is_alike = pass_access_to(replacement.descriptor());
    // Editors take no lock, so the check for a concurrent edit comes last, after all the slow
    // steps.
    if (!still_holds(before)) fail_to_write(path_, kEditedMeanwhile);
    if (is_alike) return replacement.take_place();
    // The replacement could not be given the file's owner or attributes, as only root may change an
    // owner. So the file is overwritten in place, as editors do.
    if (overwrite(after)) return;
    const std::string cause = std::generic_category().message(errno);
    overwrite(before);
    fail_to_write(path_, cause);
  }

 private:
  void open() {
    if (::lstat(path_.c_str(), &status_) != 0) fail_to_write(path_);
    if (S_ISLNK(status_.st_mode)) fail_to_write(path_, "it is a link");
    if (!S_ISREG(status_.st_mode)) fail_to_write(path_, "it is not a regular file");
    // The system lets root write to any file, but a mode without write bits still says that the
    // owner wants no changes.
    if ((status_.st_mode & 0222) == 0) fail_to_write(path_, "it is read-only");
    if (status_.st_nlink > 1) fail_to_write(path_, "it has other names (hard links)");
    file_ = Descriptor(::open(path_.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (!file_ || ::fstat(file_.get(), &status_) != 0) fail_to_write(path_);
  }

  /// Takes the file's lock, and waits up to `patience` for it. Returns without the lock if the file
  /// is replaced during the wait.
  void lock(std::chrono::milliseconds patience) const {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK)
        fail_to_write(path_, "it cannot be locked: " + std::generic_category().message(errno));
      if (std::chrono::steady_clock::now() >= deadline)
        fail_to_write(path_, "another program is changing it");
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      if (!is_still_in_place()) return;
    }
  }

  bool is_still_in_place() const {
    struct stat now {};
    return ::lstat(path_.c_str(), &now) == 0 && now.st_dev == status_.st_dev &&
           now.st_ino == status_.st_ino;
  }

  /// Gives the open file `other` this file's owner, group, mode and extended attributes. Returns
  /// whether that fully succeeded.
  bool pass_access_to(int other) const {
    if (::fchown(other, status_.st_uid, status_.st_gid) != 0) return false;
    const auto wanted = platform::attributes_of(file_.get());
    // The new file may have inherited an ACL from its folder, which is removed if the old file
    // lacks it.
    for (const auto& [name, value] : platform::attributes_of(other)) {
      if (!wanted.contains(name)) platform::remove_attribute(other, name);
    }
    for (const auto& [name, value] : wanted) platform::set_attribute(other, name, value);
    return ::fchmod(other, status_.st_mode & 07777) == 0 &&
           platform::attributes_of(other) == wanted;
  }

  /// Whether the path still names the locked file, and that file holds exactly `expected`.
  bool still_holds(std::string_view expected) const {
    std::string text(expected.size() + 1, '\0');
    text.resize(std::max<ssize_t>(::pread(file_.get(), text.data(), text.size(), 0), 0));
    return text == expected && is_still_in_place();
  }

  bool overwrite(std::string_view text) const {
    return write_from_start(file_.get(), text) &&
           ::ftruncate(file_.get(), static_cast<off_t>(text.size())) == 0 &&
           platform::flush_to_disk(file_.get());
  }

  const std::string& path_;
  struct stat status_ {};
  Descriptor file_;
};

}  // namespace

void edit_user_file(const std::string& path, const std::string& boundary, std::string_view before,
                    std::string_view after) {
  for (std::string part = path; part.size() > boundary.size(); part = parent_path(part)) {
    if (std::filesystem::is_symlink(part)) fail_to_write(path, "it is reached through a link");
  }
  // There is no wait for the lock. Its holder is about to change the file, so this edit would be
  // refused anyway.
  LockedFile(path, {}).change(before, after);
}

void renew_user_file(const std::string& path,
                     const std::function<std::string(std::string_view present)>& renew) {
  constexpr std::chrono::seconds kPatience{20};
  // A missing file is first created empty, because only a file that exists can be locked.
  const bool is_new(
      Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)));
  if (!is_new && errno != EEXIST) fail_to_write(path);
  const LockedFile file(path, kPatience);
  std::string present;
  try {
    present = read_regular_file(path, kOutputFileBytes);
  } catch (const ReadError& error) {
    fail_to_write(path, error.what());
  }
  try {
    file.change(present, renew(present));
  } catch (const Error&) {
    if (is_new && present.empty()) ::unlink(path.c_str());
    throw;
  }
}

}  // namespace spacklint
