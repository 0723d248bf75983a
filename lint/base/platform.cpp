#include "lint/base/platform.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/xattr.h>
#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#else
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#endif

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <memory>
#include <thread>

#include "lint/base/strings.h"

namespace spacklint::platform {
namespace {

/// The most bytes that Linux keeps in one extended attribute, or in the list of attributes' names.
constexpr std::size_t kAttributeBytes = 65536;

template <typename Make>
Ends make_ends(Make make) {
  std::array<int, 2> ends{};
  if (make(ends.data()) != 0) return {Descriptor(), Descriptor()};
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace

#ifdef __APPLE__

namespace {

ssize_t list_attributes(int file, std::string& names) {
  return ::flistxattr(file, names.data(), names.size(), 0);
}

ssize_t get_attribute(int file, const std::string& name, std::string& value) {
  return ::fgetxattr(file, name.c_str(), value.data(), value.size(), 0, 0);
}

Ends keep_from_children(Ends ends) {
  for (const Descriptor& end : ends) {
    if (end) ::fcntl(end.get(), F_SETFD, FD_CLOEXEC);
  }
  return ends;
}

}  // namespace

unsigned assigned_cores() { return std::thread::hardware_concurrency(); }
std::optional<unsigned> quota_in_cores(const std::string& /*root*/) { return std::nullopt; }

Descriptor open_without_links(int folder, const char* path, int flags) {
  return Descriptor(::openat(folder, path, flags | O_NOFOLLOW_ANY));
}

void list_folder(int folder, const std::function<void(const char*, unsigned char)>& visit) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(::fdopendir(::dup(folder)), ::closedir);
  while (const dirent* entry = stream ? ::readdir(stream.get()) : nullptr)
    visit(entry->d_name, entry->d_type);
}

void prefer_huge_pages(void* /*begin*/, std::size_t /*bytes*/) {}

// F_FULLFSYNC also flushes the drive's own cache. Not every file system supports it, so `fsync` is
// the fallback.
bool flush_to_disk(int file) { return ::fcntl(file, F_FULLFSYNC) == 0 || ::fsync(file) == 0; }
timespec time_modified(const struct stat& status) { return status.st_mtimespec; }
timespec time_changed(const struct stat& status) { return status.st_ctimespec; }

void set_attribute(int file, const std::string& name, std::string_view value) {
  ::fsetxattr(file, name.c_str(), value.data(), value.size(), 0, 0);
}

void remove_attribute(int file, const std::string& name) { ::fremovexattr(file, name.c_str(), 0); }

Ends make_pipe() { return keep_from_children(make_ends(::pipe)); }

Ends make_socket_pair() {
  return keep_from_children(
      make_ends([](int* ends) { return ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends); }));
}

ssize_t send_quietly(int socket, std::string_view bytes) {
  const int yes = 1;
  ::setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &yes, sizeof(yes));
  return ::send(socket, bytes.data(), bytes.size(), 0);
}

char**& environment() { return *::_NSGetEnviron(); }

#else

namespace {

ssize_t list_attributes(int file, std::string& names) {
  return ::flistxattr(file, names.data(), names.size());
}

ssize_t get_attribute(int file, const std::string& name, std::string& value) {
  return ::fgetxattr(file, name.c_str(), value.data(), value.size());
}

/// The CPU quota of one cgroup in cores, rounded up, from the files of cgroup v1 or v2. In those
/// files, "max" and -1 mean that the group has no quota.
std::optional<unsigned> own_quota(const std::string& group, bool is_version_2) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (is_version_2) {
    std::ifstream(group + "/cpu.max") >> quota >> period;
  } else {
    std::ifstream(group + "/cpu.cfs_quota_us") >> quota;
    if (quota > 0) std::ifstream(group + "/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<unsigned>((quota + period - 1) / period);
}

}  // namespace

unsigned assigned_cores() {
  // The kernel refuses a CPU mask that is shorter than its own, and it may be built for up to 8192
  // cores.
  std::array<cpu_set_t, 8> mask{};
  if (::sched_getaffinity(0, sizeof(mask), mask.data()) != 0)
    return std::thread::hardware_concurrency();
  return CPU_COUNT_S(sizeof(mask), mask.data());
}

std::optional<unsigned> quota_in_cores(const std::string& root) {
  std::optional<unsigned> least;
  std::ifstream memberships(root + "/proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(memberships, id, ':') &&
                                           std::getline(memberships, controllers, ':') &&
                                           std::getline(memberships, group);) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && !contains("," + controllers + ",", ",cpu,")) continue;
    const std::string mount = root + (is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    // A cgroup's quota also limits the groups below it, so every ancestor is read. A container may
    // see its own group as the top one.
    for (std::size_t end = group.size(); end != std::string::npos; end = group.rfind('/')) {
      group.resize(end);
      const std::optional<unsigned> quota = own_quota(mount + group, is_version_2);
      if (quota && (!least || *quota < *least)) least = quota;
    }
  }
  return least;
}

Descriptor open_without_links(int folder, const char* path, int flags) {
  // These constants are defined here, since the release is built with kernel headers that are older
  // than openat2.
  constexpr long kOpenat2 = 437;
  constexpr std::uint64_t kResolveNoSymlinks = 4;
  static std::atomic<bool> is_known_to_kernel = true;
  if (!is_known_to_kernel.load(std::memory_order_relaxed)) return Descriptor();
  const std::array<std::uint64_t, 3> how = {static_cast<std::uint64_t>(flags), 0,
                                            kResolveNoSymlinks};
  const long file = ::syscall(kOpenat2, folder, path, how.data(), sizeof(how));
  if (file < 0 && errno == ENOSYS) is_known_to_kernel = false;
  return Descriptor(static_cast<int>(file));
}

// This calls getdents64 directly. A check lists each package's folder, and fdopendir would add
// three system calls for each folder.
void list_folder(int folder, const std::function<void(const char*, unsigned char)>& visit) {
  std::array<dirent64, 64> records;
  for (long size = 0;
       (size = ::syscall(SYS_getdents64, folder, records.data(), sizeof(records))) > 0;) {
    for (long at = 0; at < size;) {
      const auto* entry =
          reinterpret_cast<const dirent64*>(reinterpret_cast<const char*>(records.data()) + at);
      visit(entry->d_name, entry->d_type);
      at += entry->d_reclen;
    }
  }
}

void prefer_huge_pages(void* begin, std::size_t bytes) {
  if (std::align(::sysconf(_SC_PAGESIZE), 1, begin, bytes) != nullptr)
    ::madvise(begin, bytes, MADV_HUGEPAGE);
}

bool flush_to_disk(int file) { return ::fdatasync(file) == 0; }
timespec time_modified(const struct stat& status) { return status.st_mtim; }
timespec time_changed(const struct stat& status) { return status.st_ctim; }

void set_attribute(int file, const std::string& name, std::string_view value) {
  ::fsetxattr(file, name.c_str(), value.data(), value.size(), 0);
}

void remove_attribute(int file, const std::string& name) { ::fremovexattr(file, name.c_str()); }

Ends make_pipe() {
  return make_ends([](int* ends) { return ::pipe2(ends, O_CLOEXEC); });
}

Ends make_socket_pair() {
  return make_ends(
      [](int* ends) { return ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends); });
}

ssize_t send_quietly(int socket, std::string_view bytes) {
  return ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

char**& environment() { return ::environ; }

#endif

std::string system_certificates(const std::string& root) {
  for (const char* bundle : {
           "/etc/ssl/certs/ca-certificates.crt",                 // Debian, Ubuntu
           "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // RHEL, Fedora
           "/etc/pki/tls/certs/ca-bundle.crt",                   // RHEL without ca-trust
           "/etc/ssl/ca-bundle.pem",                             // SLES, openSUSE
           "/var/lib/ca-certificates/ca-bundle.pem",             // where SLES's link leads
           "/etc/ssl/cert.pem",                                  // macOS
       }) {
    if (::access((root + bundle).c_str(), R_OK) == 0) return root + bundle;
  }
  return "";
}

std::map<std::string, std::string> attributes_of(int file) {
  std::string names(kAttributeBytes, '\0');
  names.resize(std::max<ssize_t>(list_attributes(file, names), 0));
  std::map<std::string, std::string> attributes;
  for (const std::string_view listed : split(names, '\0')) {
    if (listed.empty()) continue;
    const std::string name(listed);
    std::string value(kAttributeBytes, '\0');
    value.resize(std::max<ssize_t>(get_attribute(file, name, value), 0));
    attributes[name] = value;
  }
  return attributes;
}

}  // namespace spacklint::platform
