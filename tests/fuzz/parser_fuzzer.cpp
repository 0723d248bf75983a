#include <cstdlib>

#include "lint/python/parse/quick_parser.h"

// The input is a file. If the quick parser takes it, each node must lie within its parent. If not,
// it goes to tree-sitter, and `parse` asserts the shape of the tree.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint;
  const SourceFile file("/package.py", std::string(reinterpret_cast<const char*>(data), size));
  python::parse(file);
  python::parse(file, python::OnError::Recover);
  const auto tree = python::QuickParser::parse(file);
  if (tree == nullptr) return 0;
  if (tree->root().span.end > size) std::abort();
  for (const python::Node& node : tree->nodes()) {
    for (const python::Node& child : node.children()) {
      if (child.span.begin > child.span.end || !node.span.contains(child.span)) std::abort();
    }
  }
  return 0;
}
