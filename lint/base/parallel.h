#pragma once

#include <cstddef>
#include <functional>

namespace spacklint {

/// The number of cores that this process may use: by its affinity, and its cgroup's quota.
unsigned available_cores();

/// Calls `work(0)` to `work(count - 1)` on up to `jobs` threads, the caller's among them.
/// The first `std::runtime_error` or `std::bad_alloc` stops the work and is thrown again here.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

}  // namespace spacklint
