#pragma once

#include <cstddef>
#include <functional>

namespace playproof {

/// Calls `work(index, worker)` for every index below `count`, on up to `jobs` threads, of which
/// the caller's is worker 0. After an exception no new index starts, and that of the lowest index
/// is thrown again here, so the outcome does not depend on `jobs`.
void parallel_for(std::size_t count, int jobs,
                  const std::function<void(std::size_t index, int worker)>& work);

} // namespace playproof
