#pragma once

#include <string>

/// The git checkouts on disk, as far as they can be told without running git.
namespace spacklint {

/// The top of the checkout that holds `path`, or "".
std::string enclosing_checkout(std::string path);

/// Whether a link below `boundary` may lead to `target`, which lies outside it. Neither path has
/// links. The target must be in the same checkout, and in no hidden file or folder: `.git` may hold
/// a token, and a home folder that is a checkout has its keys in such places.
bool is_open_to_links(const std::string& target, const std::string& boundary);

}  // namespace spacklint
