#include "lint/source/user_file.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <csignal>
#include <filesystem>

#include "lint/source/atomic_write.h"
#include "lint/source/file_tree.h"
#include "tests/support/scratch.h"

namespace spacklint::test {
namespace {

using testing::HasSubstr;

class UserFile : public testing::Test {
 protected:
  static constexpr const char* kAccessList = "system.posix_acl_access";
  static constexpr uid_t kOwner = 4321;
  static constexpr uid_t kColleague = 1234;

  UserFile() { scratch.write("package.py", "old"); }

  /// Tries to edit the file. Returns why the edit was refused, or an empty string if it was made.
  std::string edit(std::string_view after = "new") const {
    try {
      edit_user_file(path, scratch.path(), "old", after);
      return "";
    } catch (const Error& error) {
      return error.what();
    }
  }
  void expect_refusal(const char* cause, const char* text = "old") const {
    EXPECT_THAT(edit(), testing::AllOf(HasSubstr("package.py"), HasSubstr(cause)));
    EXPECT_EQ(scratch.read("package.py"), text);
    EXPECT_EQ(temporary_files(), 0);
  }
  std::ptrdiff_t temporary_files() const {
    return std::ranges::count_if(DiskTree().list(scratch.path()),
                                 [](const auto& entry) { return entry.name.ends_with(".tmp"); });
  }
  struct stat status() const {
    struct stat found {};
    ::stat(path.c_str(), &found);
    return found;
  }
  /// An ACL in the kernel's form, which lets the colleague write.
  static std::string access_list() {
    struct Entry {
      std::uint16_t tag, rights;
      std::uint32_t id = ~0U;
    };
    const Entry entries[] = {{1, 6}, {2, 6, kColleague}, {4, 4}, {16, 6}, {32, 4}};
    return std::string("\2\0\0\0", 4)
        .append(reinterpret_cast<const char*>(entries), sizeof entries);
  }
  static bool set_access_list(const std::string& file, const char* name) {
    const std::string list = access_list();
    return ::setxattr(file.c_str(), name, list.data(), list.size(), 0) == 0;
  }
  std::string stored_access_list() const {
    std::string list(256, '\0');
    list.resize(std::max<ssize_t>(::getxattr(path.c_str(), kAccessList, list.data(), 256), 0));
    return list;
  }

  Scratch scratch;
  std::string path = scratch.path("package.py");
};

TEST_F(UserFile, AnEditKeepsTheMode) {
  ::chmod(path.c_str(), 0751);
  EXPECT_EQ(edit(), "");
  EXPECT_EQ(scratch.read("package.py"), "new");
  EXPECT_EQ(status().st_mode & 07777, 0751U);
}

TEST_F(UserFile, OtherBytesAreRefused) {
  for (const char* text : {"ol", "odd", "older"}) {
    scratch.write("package.py", text);
    expect_refusal("edited meanwhile", text);
  }
}

TEST_F(UserFile, AFileThatAnotherRunIsChangingIsRefused) {
  const Descriptor other_run(::open(path.c_str(), O_RDONLY));
  ASSERT_EQ(::flock(other_run.get(), LOCK_EX), 0);
  expect_refusal("another program");
}

TEST_F(UserFile, AReadOnlyFileIsRefused) {
  ::chmod(path.c_str(), 0444);
  expect_refusal("read-only");
  EXPECT_THROW(renew_user_file(path, [](std::string_view) { return "report"; }), Error);
}

TEST_F(UserFile, HardLinksAreNotSplit) {
  std::filesystem::create_hard_link(path, scratch.path("twin.py"));
  expect_refusal("hard links");
}

TEST_F(UserFile, AnAccessListStays) {
  if (!set_access_list(path, kAccessList)) GTEST_SKIP() << "this file system has no ACLs";
  EXPECT_EQ(edit(), "");
  EXPECT_EQ(stored_access_list(), access_list());
  renew_user_file(path, [](std::string_view) { return "report"; });
  EXPECT_EQ(stored_access_list(), access_list());
}

TEST_F(UserFile, NoAccessListComesFromTheFolder) {
  if (!set_access_list(scratch.path(), "system.posix_acl_default"))
    GTEST_SKIP() << "this file system has no ACLs";
  EXPECT_EQ(edit(), "");
  EXPECT_EQ(stored_access_list(), "");
}

TEST_F(UserFile, AColleaguesFileKeepsItsOwner) {
  if (::chown(path.c_str(), kOwner, kOwner) != 0)
    GTEST_SKIP() << "only root has other users' files";
  ::chmod(path.c_str(), 0666);
  ::chmod(scratch.path().c_str(), 0777);
  ::chmod(scratch.path("..").c_str(), 0755);
  EXPECT_EXIT(::_exit(::setuid(kColleague) == 0 && edit("n").empty() ? 0 : 1),
              testing::ExitedWithCode(0), "");
  EXPECT_EQ(scratch.read("package.py"), "n");
  EXPECT_EQ(status().st_uid, kOwner);
  EXPECT_EQ(temporary_files(), 0);
}

TEST_F(UserFile, CtrlCInTheMiddleOfAWriteLeavesNothingBehind) {
  const auto interrupted_edit = [&] {
    // The write exceeds this limit on file size, and the resulting signal raises SIGINT in
    // mid-write.
    const rlimit one_byte{1, 1};
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGXFSZ, [](int) { std::raise(SIGINT); });
    ::setrlimit(RLIMIT_FSIZE, &one_byte);
    edit();
  };
  EXPECT_EXIT(interrupted_edit(), testing::KilledBySignal(SIGINT), "");
  EXPECT_EQ(scratch.read("package.py"), "old");
  EXPECT_EQ(temporary_files(), 0);
}

}  // namespace
}  // namespace spacklint::test
