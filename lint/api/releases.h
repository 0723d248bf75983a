#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

/// What each release of Spack offers to recipes.
namespace spacklint::api {

/// A set of Spack's releases: a bit for each of `kReleaseNames`.
using Releases = std::uint32_t;

inline constexpr auto kReleaseNames = std::to_array<std::string_view>(
    {"0.10", "0.11", "0.12", "0.13", "0.14", "0.15", "0.16", "0.17", "0.18", "0.19", "0.20", "0.21",
     "0.22", "0.23", "1.0", "1.1", "1.2"});

inline constexpr Releases kEveryRelease = (Releases{1} << kReleaseNames.size()) - 1;

/// The set that has only the release of that name. It is empty if the name is unknown.
constexpr Releases release(std::string_view name) {
  for (std::size_t i = 0; i < kReleaseNames.size(); ++i) {
    if (kReleaseNames[i] == name) return Releases{1} << i;
  }
  return 0;
}

/// The releases older than the known release `name`.
constexpr Releases before(std::string_view name) { return release(name) - 1; }

/// The known release `name`, and those after it.
constexpr Releases since(std::string_view name) { return kEveryRelease & ~before(name); }

inline constexpr Releases kBefore1 = before("1.0");
inline constexpr Releases kSince1 = since("1.0");
inline constexpr Releases kNewestRelease = release(kReleaseNames.back());

/// The version of the package API that a `repo.yaml` declares.
struct PackageApi {
  int major = 1;
  int minor = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): Clang 14 takes the 0 of an ordering for a pointer.
  auto operator<=>(const PackageApi&) const = default;
};

inline constexpr PackageApi kNewestPackageApi{2, 5};

/// The releases of Spack that can use a repository of that package API. The set is empty if the API
/// is newer than all known releases support.
constexpr Releases releases_supporting(PackageApi api) {
  if (api.major == 1) return kEveryRelease;
  if (api <= PackageApi{2, 2}) return kSince1;
  if (api <= PackageApi{2, 4}) return since("1.1");
  return api <= kNewestPackageApi ? since("1.2") : 0;
}

/// Parses a set of releases, such as "0.23", "1.1.0", "1.0:1.2", ":0.22" or "0.23,1.2". Throws
/// `Error` if the text is not of such a form.
Releases releases_in(std::string_view range);

/// Puts a set of releases into words, such as "Spack 1.2", "Spack 1.0 to 1.2" or "Spack 0.23 and
/// 1.2".
std::string describe(Releases releases);

/// The releases of Spack for which a recipe is checked.
struct Target {
  Releases releases = kEveryRelease;
  /// Whether the user stated `releases`. If so, code must work in each of them. Otherwise it is
  /// enough that it works in one.
  bool is_stated = false;
  /// Further releases that may be in use, though nothing says so. Code that works in one of them is
  /// not reported.
  Releases tolerated = 0;
  /// Whether the Spack in use is newer than all known releases, so that it may have names which
  /// none of them has.
  bool is_newer = false;

  /// The target's releases in which to report a failure, for code that works only in `working`. The
  /// set is empty if there is nothing to report.
  Releases failing(Releases working) const {
    if ((working & tolerated) != 0 || (is_newer && working == 0)) return 0;
    return is_stated || (releases & working) == 0 ? releases & ~working : 0;
  }

  bool operator==(const Target&) const = default;
};

}  // namespace spacklint::api
