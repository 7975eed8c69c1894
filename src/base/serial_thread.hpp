#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace playproof {

/// Runs tasks one at a time on a thread of its own, for objects that must stay on one thread.
class SerialThread {
public:
    SerialThread() : thread_([this](const std::stop_token& stop) { serve(stop); }) {}

    /// Waits for the task, and returns or throws what it does.
    template <typename Task>
    auto call(Task task) {
        std::packaged_task<decltype(task())()> packaged(std::move(task));
        auto result = packaged.get_future();
        post(std::move(packaged));
        return result.get();
    }

    /// Does not wait, so the task must see to its own errors.
    template <typename Task>
    void post(Task task) {
        {
            const std::scoped_lock lock(lock_);
            waiting_.emplace_back(std::move(task));
        }
        arrived_.notify_one();
    }

private:
    void serve(const std::stop_token& stop) {
        std::unique_lock lock(lock_);
        while (arrived_.wait(lock, stop, [this] { return !waiting_.empty(); })) {
            std::packaged_task<void()> task = std::move(waiting_.front());
            waiting_.pop_front();
            lock.unlock();
            task();
            lock.lock();
        }
    }

    std::mutex lock_;
    std::condition_variable_any arrived_;
    std::deque<std::packaged_task<void()>> waiting_;
    std::jthread thread_;
};

} // namespace playproof
