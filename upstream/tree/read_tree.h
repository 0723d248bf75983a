#pragma once

#include "upstream/tree/source_tree.h"

/// Both throw fetch::UnpackError. Nothing is written, and no link is followed.
namespace spacklint::upstream {

SourceTree read_archive(const std::string& path, Paths asked);
SourceTree read_folder(const std::string& path, Paths asked);

}  // namespace spacklint::upstream
