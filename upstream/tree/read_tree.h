#pragma once

#include "upstream/tree/source_tree.h"

/// All throw fetch::UnpackError. No file of the tree is written, and no link is followed.
namespace spacklint::upstream {

SourceTree read_archive(const std::string& path, Paths asked);
SourceTree read_folder(const std::string& path, Paths asked);
/// `path` is a pack of git's. Git computes the id of each object, so the tree is that commit's.
SourceTree read_commit(const std::string& path, const std::string& commit, Paths asked);

}  // namespace spacklint::upstream
