#pragma once

#include <algorithm>
#include <chrono>

namespace playproof::serve {

/// A limit on the rate of requests, which refills steadily and can be saved up for a burst.
class RequestAllowance {
public:
    using Clock = std::chrono::steady_clock;

    RequestAllowance(double burst, double per_second)
        : burst_(burst), per_second_(per_second), left_(burst) {}

    /// False, and nothing is spent, if too little is left.
    bool spend(double cost) {
        const Clock::time_point now = Clock::now();
        const std::chrono::duration<double> passed = now - last_asked_;
        left_ = std::min(burst_, left_ + passed.count() * per_second_);
        last_asked_ = now;
        if (left_ < cost) return false;
        left_ -= cost;
        return true;
    }

    Clock::duration idle_time() const { return Clock::now() - last_asked_; }

private:
    double burst_, per_second_, left_;
    Clock::time_point last_asked_ = Clock::now();
};

} // namespace playproof::serve
