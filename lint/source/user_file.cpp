#include "lint/source/user_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <system_error>

#include "lint/base/platform.h"
#include "lint/source/atomic_write.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// An existing file, opened for writing, that no other spacklint changes while this lives.
class LockedFile {
 public:
  explicit LockedFile(const std::string& path) : path_(path) {
    if (::lstat(path.c_str(), &status_) != 0) fail_to_write(path);
    if (S_ISLNK(status_.st_mode)) fail_to_write(path, "it is a link");
    if (!S_ISREG(status_.st_mode)) fail_to_write(path, "it is not a regular file");
    // The system lets root write anything, but the mode still says what its owner wants.
    if ((status_.st_mode & 0222) == 0) fail_to_write(path, "it is read-only");
    if (status_.st_nlink > 1) fail_to_write(path, "it has other names (hard links)");
    file_ = Descriptor(::open(path.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (!file_ || ::fstat(file_.get(), &status_) != 0) fail_to_write(path);
    if (::flock(file_.get(), LOCK_EX | LOCK_NB) == 0) return;
    fail_to_write(path, errno == EWOULDBLOCK
                            ? "another program is changing it"
                            : "it cannot be locked: " + std::generic_category().message(errno));
  }

  void change(std::optional<std::string_view> before, std::string_view after) const {
    remove_abandoned_writes(path_);
    Replacement replacement(path_, S_IRUSR | S_IWUSR);
    replacement.fill(after, Flush::Yes);
    const bool is_alike = pass_access_to(replacement.descriptor());
    // Editors take no lock, so the comparison comes after all that is slow.
    if (before && !still_holds(*before)) fail_to_write(path_, kEditedMeanwhile);
    if (is_alike) return replacement.take_place();
    // Only root may give a file away, so a colleague's file is written in place, as editors do.
    if (overwrite(after)) return;
    const std::string cause = std::generic_category().message(errno);
    if (before) overwrite(*before);
    fail_to_write(path_, cause);
  }

 private:
  /// Whether `other` could be given this file's owner, group, mode and attributes.
  bool pass_access_to(int other) const {
    if (::fchown(other, status_.st_uid, status_.st_gid) != 0) return false;
    const auto wanted = platform::attributes_of(file_.get());
    // A new file may have an ACL from its folder.
    for (const auto& [name, value] : platform::attributes_of(other)) {
      if (!wanted.contains(name)) platform::remove_attribute(other, name);
    }
    for (const auto& [name, value] : wanted) platform::set_attribute(other, name, value);
    return ::fchmod(other, status_.st_mode & 07777) == 0 &&
           platform::attributes_of(other) == wanted;
  }

  /// Whether the path still names the locked file, and that has these bytes.
  bool still_holds(std::string_view expected) const {
    std::string text(expected.size() + 1, '\0');
    text.resize(std::max<ssize_t>(::pread(file_.get(), text.data(), text.size(), 0), 0));
    struct stat now {};
    return text == expected && ::lstat(path_.c_str(), &now) == 0 && now.st_dev == status_.st_dev &&
           now.st_ino == status_.st_ino;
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
  LockedFile(path).change(before, after);
}

void save_user_file(const std::string& path, std::string_view text) {
  if (DiskTree().kind(path) == FileKind::Missing) return write_atomically(path, text);
  LockedFile(path).change(std::nullopt, text);
}

}  // namespace spacklint
