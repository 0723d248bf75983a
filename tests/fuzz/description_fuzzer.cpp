#include "tests/fuzz/fuzzed_tree.h"
#include "upstream/metadata/readers.h"

// The input is an R package, a Perl distribution, a Cargo project or a Go module.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::upstream;
  const SourceTree tree = fuzzed_tree(data, size, "DESCRIPTION");
  const Files files(tree, false);
  require_inside(files, read_r_metadata(files));
  require_inside(files, read_perl_metadata(files));
  require_inside(files, read_cargo_metadata(files, ""));
  require_inside(files, read_go_metadata(files, "cmd"));
  return 0;
}
