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
  /// The string before any version was put in: a class's `url`, a `pypi` expanded, a `url=`, or
  /// what `url_for_version` returned. Its segments lead to the literals. Valid as long as the
  /// RecipeSources that holds it.
  const Text* written = nullptr;
};

enum class Fetcher : std::uint8_t {
  /// `has_code = False`.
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
  /// The hosts on which it is fetched this way.
  HostSet hosts = kEveryHost;
  Fetcher fetcher = Fetcher::Unknown;
  /// An archive's candidates in the order tried, or the one repository.
  std::vector<Url> urls;
  /// The first candidate could not be worked out, so `urls` lacks it.
  bool url_unknown = false;
  /// `url_for_version` asks about variants or the platform, so an install may get other URLs.
  bool depends_on_configuration = false;
  /// The checksum that counts, or null.
  const Argument* checksum = nullptr;
  std::string problem;
};

/// What a recipe says about where its code comes from, beside its resources and patches.
struct RecipeSources {
  /// One for each version and way of fetching it, in the order declared.
  std::vector<VersionSource> versions;
  std::optional<Url> homepage;
  std::optional<Url> list_url;
  std::optional<Url> git;
  bool manual_download = false;
  /// Owns the strings that were computed on the way.
  std::shared_ptr<void> storage;
};

/// `Skip` leaves out the URLs of archives and those of the whole recipe, and is much cheaper.
enum class ArchiveUrls : std::uint8_t { Derive, Skip };

RecipeSources find_sources(const Recipe& recipe, ArchiveUrls urls = ArchiveUrls::Derive);

}  // namespace spacklint
