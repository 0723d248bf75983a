#include "lint/source/checkout.h"

#include "lint/base/strings.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint {

std::string enclosing_checkout(std::string path) {
  for (; DiskTree().kind(join_path(path, ".git")) == FileKind::Missing; path = parent_path(path)) {
    if (path == "/") return "";
  }
  return path;
}

bool is_open_to_links(const std::string& target, const std::string& boundary) {
  const std::string top = enclosing_checkout(boundary);
  return !top.empty() && top != "/" && is_within(target, top) &&
         !contains(target.substr(top.size()), "/.");
}

}  // namespace spacklint
