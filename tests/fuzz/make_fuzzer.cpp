#include "tests/fuzz/fuzzed_tree.h"
#include "upstream/make/build.h"

// The input is a project that Make builds.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::upstream;
  const SourceTree tree = fuzzed_tree(data, size, "Makefile");
  const Files files(tree, false);
  require_inside(files, make::read_build(files, "", {}));
  return 0;
}
