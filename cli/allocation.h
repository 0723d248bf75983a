#pragma once

namespace spacklint {

/// Asks for huge pages behind what is allocated next. A check otherwise spends a tenth of its time
/// on page faults.
void expect_allocations();

}  // namespace spacklint
