#pragma once

namespace spacklint {

/// Asks the system to back the coming allocations with huge pages. Without them, a check with no
/// cache takes 3 to 12% longer, depending on the machine's load.
void expect_allocations();

}  // namespace spacklint
