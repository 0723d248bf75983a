#include "tests/fuzz/fuzzed_tree.h"
#include "upstream/python/project.h"

// The input is a Python project.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::upstream;
  const SourceTree tree = fuzzed_tree(data, size, "setup.py");
  const Files files(tree, false);
  require_inside(files, read_python_project(files, "").metadata);
  return 0;
}
