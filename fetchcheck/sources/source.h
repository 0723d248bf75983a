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
  /// The string that it was made from, before any version was put in.
  const Text* written = nullptr;
  /// The first of its text that stands in a recipe. A class's `url` is the anchor of many links.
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
    /// What could not be worked out; `problem` says why.
    Unknown,
  };

  Kind kind = Kind::Unknown;
  const Recipe* recipe = nullptr;
  /// Null for what a class attribute names, and for a recipe as a whole.
  const SourceDirective* directive = nullptr;
  /// Such as "version 1.2", "resource tests" or "homepage".
  std::string label;
  Place place;
  /// In the order in which Spack tries them.
  std::vector<Link> links;
  /// Not empty if Spack tries something that `links` lacks.
  std::string problem;

  /// The checksum that counts for the download, or null.
  const Argument* checksum = nullptr;
  /// What a mirror appends to the digest, such as ".tar.gz"; nothing if that is not known.
  std::optional<std::string> mirror_suffix;
  /// Where a mirror made before 2020 has it, without the suffix. Only versions have one.
  std::string mirror_alias;
  bool manual_download = false;
  /// Spack searches the page at `list_url` when every link fails.
  bool has_list_url = false;
  /// What `fetch_options` has Spack's curl send, as `name=value`; empty for none.
  std::string_view cookie;
  /// False for one that `--since` leaves out.
  bool selected = true;
  /// A change has brought its pair of URL and digest.
  bool is_new = false;

  /// Empty if there is no checksum, or it is not a known string.
  std::string_view digest() const {
    return checksum != nullptr && checksum->text != nullptr ? checksum->text->value : "";
  }
  /// False if the directive tells Spack not to unpack the download.
  bool expands() const {
    const Argument* expand = directive->argument("expand");
    return expand == nullptr || expand->truth.value_or(true);
  }
  /// The string given to the directive as `name`, or nothing.
  std::string_view text(std::string_view name) const {
    const Text* value = directive != nullptr ? directive->text(name) : nullptr;
    return value != nullptr ? value->value : "";
  }
};

/// The `sha256` of a compressed patch, which Spack checks after unpacking it; else null.
inline const Text* inner_digest(const Source& source) {
  return source.checksum->name == "archive_sha256" ? source.directive->text("sha256") : nullptr;
}

/// Where a finding about the source's digest points.
inline Place digest_place(const Source& source) {
  return source.digest().empty() ? source.place : source.checksum->text->locate();
}

}  // namespace spacklint::fetch
