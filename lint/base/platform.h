#pragma once

// All that differs between Linux and macOS. The rest of the program is plain POSIX.

#include <sys/stat.h>
#include <sys/types.h>

#include <array>
#include <ctime>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "lint/base/descriptor.h"

namespace spacklint::platform {

/// The cores that this process may be scheduled on.
unsigned assigned_cores();
/// The CPU time that this process's cgroups allow, in cores, rounded up. `root` stands for `/`.
std::optional<unsigned> quota_in_cores(const std::string& root = "");

/// The path of the system's bundle of trusted certificate authorities, or "" if none is found.
std::string system_certificates(const std::string& root = "");

/// Opens `path`, but fails if any part of it is a symbolic link, or if the system cannot check
/// that, as before Linux 5.6. A relative path starts from the open `folder`.
Descriptor open_without_links(int folder, const char* path, int flags);
/// Calls `visit` with the name and the `DT_` type of each entry of an open folder.
void list_folder(int folder, const std::function<void(const char*, unsigned char)>& visit);

/// Asks the kernel to back this memory with huge pages. It does nothing except on Linux.
void prefer_huge_pages(void* begin, std::size_t bytes);
bool flush_to_disk(int file);
timespec time_modified(const struct stat& status);
timespec time_changed(const struct stat& status);

/// An open file's extended attributes, of which on Linux its ACL is one.
std::map<std::string, std::string> attributes_of(int file);
void set_attribute(int file, const std::string& name, std::string_view value);
void remove_attribute(int file, const std::string& name);

/// The two ends of a pipe or socket pair, which no child process inherits. Both convert to false if
/// they could not be made.
using Ends = std::array<Descriptor, 2>;
/// Makes a pipe. The first end is for reading, and the second for writing.
Ends make_pipe();
Ends make_socket_pair();
/// Writes to one end of a socket pair, and raises no SIGPIPE if the other end is closed.
ssize_t send_quietly(int socket, std::string_view bytes);

/// The process's environment, which a forked child may replace.
char**& environment();

}  // namespace spacklint::platform
