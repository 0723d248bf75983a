#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace spacklint {

/// A machine on which a recipe that asks about its host is evaluated.
struct Host {
  std::string_view label;
  /// Python's `sys.platform`.
  std::string_view sys_platform;
  /// Python's `platform.system()`.
  std::string_view system;
  /// Python's `platform.machine()`.
  std::string_view machine;
  /// Spack's name for the platform.
  std::string_view platform;
  /// Spack's name for the operating system.
  std::string_view os;

  /// Returns the member called `name`, such as "machine".
  constexpr std::string_view fact(std::string_view name) const {
    if (name == "sys_platform") return sys_platform;
    if (name == "system") return system;
    if (name == "machine") return machine;
    return name == "platform" ? platform : os;
  }
};

/// The hosts for which recipes are evaluated. The first is the default, which `dump` shows.
constexpr std::array<Host, 6> kHosts = {{
    {"Linux on x86_64", "linux", "Linux", "x86_64", "linux", "debian12"},
    {"Linux on aarch64", "linux", "Linux", "aarch64", "linux", "debian12"},
    {"Linux on ppc64le", "linux", "Linux", "ppc64le", "linux", "debian12"},
    {"macOS on arm64", "darwin", "Darwin", "arm64", "darwin", "sonoma"},
    {"macOS on x86_64", "darwin", "Darwin", "x86_64", "darwin", "sonoma"},
    {"Windows", "win32", "Windows", "AMD64", "windows", "windows10"},
}};

/// The position in `kHosts` of the machine that spacklint runs on, if it is of one of those kinds.
std::optional<std::size_t> this_host();

/// A set of hosts, in which bit `i` stands for `kHosts[i]`.
using HostSet = std::uint8_t;
constexpr HostSet kDefaultHost = 1;
constexpr HostSet kLinuxHosts = 7;
constexpr HostSet kEveryHost = (1U << kHosts.size()) - 1;

}  // namespace spacklint
