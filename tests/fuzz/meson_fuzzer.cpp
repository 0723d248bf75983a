#include "tests/fuzz/fuzzed_tree.h"
#include "upstream/meson/project.h"

// The input is a project of Meson.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::upstream;
  const SourceTree tree = fuzzed_tree(data, size, "meson.build");
  const Files files(tree, false);
  require_inside(files, meson::Project(files, "").set_up({.given = {{"wrap_mode", "nodownload"}}}));
  return 0;
}
