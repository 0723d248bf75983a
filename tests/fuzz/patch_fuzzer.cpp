#include "tests/fuzz/fuzzed_tree.h"
#include "upstream/patch/apply.h"

// The input is a patch, and then the files that it is applied to, forwards and in reverse.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::upstream;
  const SourceTree tree = fuzzed_tree(data, size, "fix.patch");
  const std::optional<Diff> diff = parse_diff(tree.texts.at("fix.patch"));
  if (!diff) return 0;
  for (const PatchOptions& options :
       {PatchOptions{}, PatchOptions{.reverse = true}, PatchOptions{0, "src"}}) {
    Files files(tree, size % 2 == 0);
    apply_patch(*diff, options, files);
    // The patch may change only the files that `paths_of` names, as only those are kept from an
    // archive.
    const Paths named = paths_of(*diff, options);
    for (const auto& [path, text] : tree.texts) {
      if (files.text(path) != &text && !named.contains(path)) std::abort();
    }
  }
  return 0;
}
