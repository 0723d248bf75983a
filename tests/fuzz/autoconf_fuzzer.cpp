#include "tests/fuzz/fuzzed_tree.h"
#include "upstream/autoconf/project.h"
#include "upstream/metadata/readers.h"

// The input is a project that Autoconf configures.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::upstream;
  const SourceTree tree = fuzzed_tree(data, size, "configure.ac");
  const Files files(tree, false);
  require_inside(files, autoconf::Project(files, "").configure({}));
  if (const auto options = read_configure_options(files, "")) require_inside(files, options->line);
  return 0;
}
