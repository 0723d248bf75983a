#pragma once

namespace spacklint {

/// Asks for huge pages behind the next few megabytes that this thread allocates. A run that takes
/// its results from the cache otherwise spends a tenth of its time on page faults.
void expect_allocations();

}  // namespace spacklint
