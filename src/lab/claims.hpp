#pragma once

#include <map>
#include <string>
#include <vector>

namespace playproof::lab {

/// At most this share of reports make any claim that only chance supports.
constexpr double false_alarm_rate = 0.05;

struct Significance {
    double p = 1;
    /// It survived the number of comparisons.
    bool holds = false;
};

/// All the comparisons of one report. Each topic gets an equal part of `false_alarm_rate`, so that
/// hundreds of cards do not drown a few seats; within a topic, Holm's method shares it out.
class Claims {
public:
    /// The test must stay where it is until `settle`.
    void add(const std::string& topic, Significance& test);
    /// Sets every test's `holds`, and gives their number.
    int settle();

private:
    std::map<std::string, std::vector<Significance*>> topics_;
};

} // namespace playproof::lab
