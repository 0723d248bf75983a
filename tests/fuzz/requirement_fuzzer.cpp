#include <cstdlib>

#include "upstream/python/requirement.h"

// The input is a Python requirement. If its marker has a definite result for an unknown Python, it
// must have the same result for each particular Python.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::upstream;
  const std::optional<Need> need =
      parse_requirement({reinterpret_cast<const char*>(data), size}, {});
  if (!need) return 0;
  normal_name(need->name);
  need->bounds.as_spack_range();
  const spacklint::Truth for_any = marker_holds(need->marker, {});
  for (const Numbers& python : {Numbers{3}, Numbers{3, 12, 1}}) {
    need->bounds.allows(python);
    if (marker_holds(need->marker, python) != for_any && for_any != spacklint::Truth::Maybe)
      std::abort();
  }
  return 0;
}
