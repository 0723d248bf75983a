#pragma once

#include "upstream/tree/source_tree.h"

/// These functions read a release's sources into a `SourceTree`, and throw `fetch::UnpackError` on
/// failure. They write none of the tree's files to disk, and follow no link.
namespace spacklint::upstream {

SourceTree read_archive(const std::string& path, Paths asked);
SourceTree read_folder(const std::string& path, Paths asked);
/// Reads the tree of `commit` from the git pack file at `path`. Git recomputes the id of each
/// object, so the tree is certain to be that commit's.
SourceTree read_commit(const std::string& path, const std::string& commit, Paths asked);

}  // namespace spacklint::upstream
