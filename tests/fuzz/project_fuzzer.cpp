#include "tests/fuzz/fuzzed_tree.h"
#include "upstream/metadata/readers.h"

// The input is a project of Meson.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::upstream;
  const SourceTree tree = fuzzed_tree(data, size, "meson.build");
  const Files files(tree, false);
  require_inside(files, read_meson_metadata(files, ""));
  return 0;
}
