#include "base/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace playproof {

void parallel_for(std::size_t count, int jobs,
                  const std::function<void(std::size_t index, int worker)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex failure_lock;
    std::exception_ptr failure;
    std::size_t failed_index = count;

    const auto run = [&](int worker) {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index, worker);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failure_lock);
                if (index < failed_index) {
                    failed_index = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        for (int worker = 1; worker < jobs && static_cast<std::size_t>(worker) < count; ++worker) {
            helpers.emplace_back(run, worker);
        }
        run(0);
    }
    if (failure) std::rethrow_exception(failure);
}

} // namespace playproof
