#pragma once

#include <string>

/// Questions about git checkouts on disk that can be answered without running git.
namespace spacklint {

/// The top folder of the git checkout that holds `path`, or "" if it is in no checkout.
std::string enclosing_checkout(std::string path);

/// Whether a symbolic link below `boundary` may be followed to `target`, which lies outside
/// `boundary`. Both paths must be free of links. The target must be in the same checkout, and in no
/// hidden file or folder: `.git` may hold a token, and a home folder that is a checkout has its
/// keys in such places.
bool is_open_to_links(const std::string& target, const std::string& boundary);

}  // namespace spacklint
