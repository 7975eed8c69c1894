#pragma once

#include "lab/recording/metric_sums.hpp"
#include "rules/match.hpp"

namespace playproof::lab {

/// Notes who leads by the running score: as each round begins, or in rules without rounds, each
/// time that there have been as many decisions as players.
class LeadWatch {
public:
    void begin();
    void decide(rules::Match& match);
    void end(const rules::Match& match, std::int64_t game, MetricSums& sums) const;

private:
    std::vector<std::optional<table::Seat>> leaders_; ///< nothing while the lead is shared
    std::vector<double> scores_;
    std::int64_t round_ = 0;
    std::int64_t decisions_ = 0;
};

} // namespace playproof::lab
