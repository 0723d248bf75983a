#include "tests/fuzz/fuzzed_tree.h"
#include "upstream/cmake/vocabulary.h"

// The input is a CMake project. It is configured, and searched for the names that it reads.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::upstream;
  const SourceTree tree = fuzzed_tree(data, size, "CMakeLists.txt");
  const Files files(tree, false);
  cmake::Project project(files, "");
  const Settings settings{{{"WITH_MPI", "OFF"}, {"NAME", std::nullopt}}, size % 2 == 0};
  const cmake::Configured configured = cmake::configure(project, settings);
  require_inside(files, Metadata{configured.needs});
  for (const Option& option : configured.options) require_inside(files, option.line);
  const cmake::Vocabulary vocabulary(project);
  vocabulary.may_read("WITH_KIND_NAME");
  for (const auto& [name, line] : project.options()) require_inside(files, line);
  return 0;
}
