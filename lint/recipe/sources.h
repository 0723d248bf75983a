#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lint/recipe/recipe.h"

namespace spacklint {

/// A URL, and the text in a recipe that it was made from.
struct Url {
  std::string value;
  /// The string before any version was substituted: a class's `url`, an expanded `pypi`, a `url=`,
  /// or what `url_for_version` returned. Its segments point to the literals in the recipe. It lives
  /// as long as the RecipeSources that holds this Url.
  const Text* written = nullptr;
};

enum class Fetcher : std::uint8_t {
  /// The package has `has_code = False`, so there is nothing to fetch.
  Nothing,
  Archive,
  Git,
  OtherVersionControl,
  /// Spack can make no fetcher; `VersionSource::problem` says why.
  Invalid,
  Unknown,
};

/// How Spack would fetch one version.
struct VersionSource {
  const VersionDirective* directive = nullptr;
  /// The hosts on which the version is fetched this way.
  HostSet hosts = kEveryHost;
  Fetcher fetcher = Fetcher::Unknown;
  /// For an archive, the URLs that Spack tries, in order. For version control, the repository's
  /// URL.
  std::vector<Url> urls;
  /// Whether the first URL could not be worked out, in which case `urls` lacks it.
  bool url_unknown = false;
  /// Whether `url_for_version` asks about variants or the platform, so that an install may get
  /// other URLs.
  bool depends_on_configuration = false;
  /// The checksum argument that Spack uses, or null if there is none.
  const Argument* checksum = nullptr;
  std::string problem;
};

/// Where a recipe says that its code comes from. Resources and patches are not included.
struct RecipeSources {
  /// One entry for each version and each way of fetching it, in the order declared.
  std::vector<VersionSource> versions;
  std::optional<Url> homepage;
  std::optional<Url> list_url;
  std::optional<Url> git;
  bool manual_download = false;
  /// Owns the computed strings that the `Url`s point to.
  std::shared_ptr<void> storage;
};

/// Whether `find_sources` derives the URLs of archives. `Skip` is much cheaper, and also leaves
/// `homepage`, `list_url` and `git` unset.
enum class ArchiveUrls : std::uint8_t { Derive, Skip };

RecipeSources find_sources(const Recipe& recipe, ArchiveUrls urls = ArchiveUrls::Derive);

}  // namespace spacklint
