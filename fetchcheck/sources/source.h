#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lint/recipe/recipe.h"

namespace spacklint::fetch {

/// A place as the key of a map.
using PlaceKey = std::pair<const SourceFile*, Span>;
inline PlaceKey key_of(const Place& place) { return {place.file, place.span}; }

/// One URL of a source.
struct Link {
  std::string url;
  /// The recipe's string that the URL was made from, before any version was substituted.
  const Text* written = nullptr;
  /// The first piece of the URL's text that is written in a recipe. Many links share one anchor if
  /// they come from a class's `url`.
  Place anchor;
};

/// Something that a recipe says can be fetched.
struct Source {
  enum class Kind : std::uint8_t {
    /// A download with a digest: a version, a resource or a patch.
    File,
    Git,
    /// A homepage or a `list_url`.
    Page,
    /// Mercurial, Subversion or CVS, which are not contacted.
    OtherVersionControl,
    /// A source that could not be evaluated; `problem` says why.
    Unknown,
  };

  Kind kind = Kind::Unknown;
  const Recipe* recipe = nullptr;
  /// The directive that declares the source. Null if a class attribute such as `homepage` names the
  /// source, or if the source stands for the whole recipe.
  const SourceDirective* directive = nullptr;
  /// The source's name in messages, such as "version 1.2", "resource tests" or "homepage".
  std::string label;
  Place place;
  /// The source's URLs, in the order in which Spack tries them.
  std::vector<Link> links;
  /// Why `links` lacks a URL that Spack would try; empty if `links` is complete.
  std::string problem;

  /// The checksum argument that Spack compares the download with; null if there is none.
  const Argument* checksum = nullptr;
  /// What a mirror appends to the digest, such as ".tar.gz"; nothing if that is not known.
  std::optional<std::string> mirror_suffix;
  /// The file's path in a mirror made before 2020, without the suffix. Only versions have such a
  /// path.
  std::string mirror_alias;
  bool manual_download = false;
  /// Whether the recipe has a `list_url`, whose page Spack searches when every link fails.
  bool has_list_url = false;
  /// The cookie that Spack sends because of `fetch_options`, as `name=value`; empty for none.
  std::string_view cookie;
  /// Whether this run checks the source. It is false if `--since` leaves the source out.
  bool selected = true;
  /// True if the change being checked introduces this pair of URL and digest.
  bool is_new = false;

  /// The text of the source's checksum; empty if there is no checksum, or it is not a known string.
  std::string_view digest() const {
    return checksum != nullptr && checksum->text != nullptr ? checksum->text->value : "";
  }
  /// False if the directive tells Spack not to unpack the download.
  bool expands() const {
    const Argument* expand = directive->argument("expand");
    return expand == nullptr || expand->truth.value_or(true);
  }
  /// The string value of the directive's argument `name`; empty if there is none.
  std::string_view text(std::string_view name) const {
    const Text* value = directive != nullptr ? directive->text(name) : nullptr;
    return value != nullptr ? value->value : "";
  }
};

/// The `sha256` of a compressed patch, which Spack checks after unpacking it. Null for any other
/// source.
inline const Text* inner_digest(const Source& source) {
  return source.checksum->name == "archive_sha256" ? source.directive->text("sha256") : nullptr;
}

/// Where a finding about the source's digest points.
inline Place digest_place(const Source& source) {
  return source.digest().empty() ? source.place : source.checksum->text->locate();
}

}  // namespace spacklint::fetch
