#include <cstdint>
#include <cstdlib>

#include "lint/spec/version_list.h"
#include "upstream/metadata/bounds.h"

// The input is a range of versions.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::upstream;
  for (const Numbering numbering : {Numbering::Plain, Numbering::Python, Numbering::Perl}) {
    const Bounds bounds = Bounds::parse({reinterpret_cast<const char*>(data), size}, numbering);
    if (bounds.floor() != nullptr && !bounds.allows(*bounds.floor())) std::abort();
    if (bounds.cap() != nullptr && bounds.allows(*bounds.cap())) std::abort();
    const std::string range = bounds.as_spack_range();
    if (!range.empty() && !spacklint::VersionList::parse(range.substr(1))) std::abort();
  }
  return 0;
}
