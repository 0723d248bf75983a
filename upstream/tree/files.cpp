#include "upstream/tree/files.h"

#include <algorithm>

namespace spacklint::upstream {

bool Files::has(std::string_view path) const {
  const auto change = changes_.find(path);
  return change != changes_.end() ? change->second.is_there
                                  : std::ranges::binary_search(tree_->names, path, std::less());
}

bool Files::lacks(std::string_view path) const {
  if (has(path) || path == ".." || has_loose_files_) return false;
  for (std::string_view folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
    if (tree_->links.contains(folder)) return false;
  }
  return !has_additions_ || !below(folder_of(path)).empty();
}

const std::string* Files::text(std::string_view path) const {
  if (const auto link = tree_->links.find(path);
      link != tree_->links.end() && !changes_.contains(path))
    path = link->second;
  if (const auto change = changes_.find(path); change != changes_.end())
    return change->second.text ? &*change->second.text : nullptr;
  const auto found = tree_->texts.find(path);
  return found != tree_->texts.end() ? &found->second : nullptr;
}

std::span<const std::string> Files::below(std::string_view folder) const {
  if (folder.empty()) return tree_->names;
  // '0' is the character after '/', so these bounds enclose exactly the paths that start with
  // `folder/`.
  return {std::ranges::lower_bound(tree_->names, std::string(folder) + '/'),
          std::ranges::lower_bound(tree_->names, std::string(folder) + '0')};
}

}  // namespace spacklint::upstream
