#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>

#include "fetchcheck/sources/source.h"

namespace spacklint::fetch {

/// Where files may come from. Only the user chooses these, never a checkout.
struct OriginOptions {
  /// The root URLs of the mirrors, as `mirror_root` returns them.
  std::vector<std::string> mirrors;
  bool mirror_only = false;
  /// Folders of files that were downloaded by hand.
  std::vector<std::string> archive_folders;
  /// Whether the rule `dead-url` is on. If it is, that rule already reports a file that only a
  /// mirror or a local archive still has.
  bool reports_dead_urls = true;
};

/// A URL that may have a source's file.
struct Origin {
  enum class Kind : std::uint8_t { LocalArchive, Mirror, Upstream };
  Kind kind = Kind::Upstream;
  std::string url;
  std::string cookie{};

  bool operator==(const Origin&) const = default;
};

/// Says where to look for a source's file.
class Origins {
 public:
  /// Hashes every file in the archive folders with the algorithms of `wanted`, which all have
  /// valid digests. Throws Error if a folder cannot be read.
  Origins(const OriginOptions& options, std::span<const Source* const> wanted, unsigned jobs);

  /// The places to try, in order: a local archive with the digest, the mirrors, upstream, and last
  /// a local archive that only has the name of a manual download. All `sources` must have one
  /// digest.
  std::vector<Origin> of(std::span<const Source* const> sources, bool with_mirror_alias) const;

 private:
  const OriginOptions& options_;
  std::map<std::string, std::string, std::less<>> path_by_digest_;
  std::map<std::string, std::string, std::less<>> path_by_name_;
};

}  // namespace spacklint::fetch
