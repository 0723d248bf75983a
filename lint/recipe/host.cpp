#include "lint/recipe/host.h"

#include <sys/utsname.h>

namespace spacklint {

std::optional<std::size_t> this_host() {
  utsname machine{};
  ::uname(&machine);
  for (std::size_t i = 0; i < kHosts.size(); ++i) {
    if (kHosts[i].system == machine.sysname && kHosts[i].machine == machine.machine) return i;
  }
  return std::nullopt;
}

}  // namespace spacklint
