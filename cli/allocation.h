#pragma once

namespace spacklint {

/// Asks for huge pages behind what is allocated next. A check with no cache otherwise takes 3 to
/// 12% longer, by machine load.
void expect_allocations();

}  // namespace spacklint
