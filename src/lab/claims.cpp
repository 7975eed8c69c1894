#include "lab/claims.hpp"

#include <algorithm>

namespace playproof::lab {

void Claims::add(const std::string& topic, Significance& test) { topics_[topic].push_back(&test); }

int Claims::settle() {
    int count = 0;
    for (auto& [topic, tests] : topics_) {
        const double allowed = false_alarm_rate / static_cast<double>(topics_.size());
        std::ranges::stable_sort(tests, {}, &Significance::p);
        auto left = static_cast<double>(tests.size());
        bool holding = true;
        for (Significance* test : tests) {
            holding = holding && test->p <= allowed / left--;
            test->holds = holding;
            ++count;
        }
    }
    return count;
}

} // namespace playproof::lab
