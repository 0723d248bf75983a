#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fetchcheck/sources/source.h"

/// The layout of Spack's source mirrors.
namespace spacklint::fetch {

/// The URL, without a last slash, of a mirror that the user gave as a URL or as a folder.
/// Throws Error if it cannot be used.
std::string mirror_root(const std::string& given);

/// What a mirror appends to the digest of a download from `url`, such as ".tar.gz", or nothing.
/// `extension` is the value of the version's `extension=` argument.
std::string mirror_suffix(std::string_view url, bool expanded, std::string_view extension);

/// Where a mirror keeps the file with this digest, below its root.
std::string content_path(std::string_view digest, std::string_view suffix);

/// The paths at which a mirror may keep `source`, likeliest first. Today's Spack looks only under
/// the digest. `with_alias` adds the path under the package's name, which is the only one that an
/// old mirror has.
std::vector<std::string> mirror_paths(const Source& source, bool with_alias);

}  // namespace spacklint::fetch
