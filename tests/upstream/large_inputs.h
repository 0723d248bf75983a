#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "upstream/tree/source_tree.h"

/// Helpers for the tests of limits. Their inputs are so large that a test would not finish if the
/// time grew faster than linearly.
namespace spacklint::upstream {

inline std::string times(std::size_t count, std::string_view text) {
  std::string all;
  for (; count > 0; --count) all += text;
  return all;
}

inline SourceTree tree_with(const std::string& path, const std::string& text) {
  return {.names = {path}, .texts = {{path, text}}};
}

/// Adds many symbolic links whose names end in `ending`, and which all lead to the tree's first
/// file.
inline void add_links(SourceTree& tree, const std::string& ending) {
  for (int i = 0; i < 10'000; ++i) {
    tree.names.push_back("links/" + std::to_string(i) + ending);
    tree.links[tree.names.back()] = tree.names[0];
  }
  std::ranges::sort(tree.names);
}

}  // namespace spacklint::upstream
