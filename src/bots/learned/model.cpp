#include "bots/learned/model.hpp"

#include "base/fingerprint.hpp"
#include "bots/evaluator.hpp"

#include <bit>
#include <cmath>

namespace playproof::bots {

double Reward::lead(const table::Result& result, std::span<const double> scores,
                    table::Seat seat) const {
    return lead_of(result, scores, seat, is_cooperative);
}

double Reward::of(const table::Result& result, int players, std::span<const double> scores,
                  table::Seat seat) const {
    const double fair = 1.0 / result.sides_among(table::Seats::first(players));
    const double share = is_cooperative           ? (result.winners.has(seat) ? 1 : 0)
                         : result.winners.empty() ? 0.8 * fair
                                                  : result.side_win(seat);
    const double win = 2 * share - 1;
    if (scores.empty()) return win;
    const double spreads = (lead(result, scores, seat) - usual_lead) / lead_spread;
    return (win + std::clamp(spreads, -3.0, 3.0)) / 2;
}

void read_final_scores(rules::Match& match, std::vector<double>& scores) {
    scores = match.result().scores;
    for (double& score : scores) score *= match.result().lowest_wins ? -1 : 1;
    if (scores.empty() && match.has_running_score() && match.running_scores_in_place(scores)) {
        scores.clear();
    }
    for (double& score : scores) score = std::clamp(score, -1e12, 1e12);
}

std::uint32_t Model::find(RowKey key) const {
    const auto found = numbers_.find(key);
    return found == numbers_.end() ? no_row : found->second;
}

std::uint32_t Model::find_or_add(RowKey key) {
    if (const std::uint32_t number = find(key); number != no_row || keys_.size() >= most_rows) {
        return number;
    }
    keys_.push_back(key);
    rows_.emplace_back();
    return numbers_[key] = static_cast<std::uint32_t>(keys_.size() - 1);
}

std::string Model::fingerprint() const {
    Fingerprint print;
    for (std::size_t number = 0; number < keys_.size(); ++number) {
        print.add(keys_[number]);
        for (const float weight : rows_[number].values)
            print.add(std::bit_cast<std::uint32_t>(weight));
    }
    return print.add(reward.is_cooperative ? 1 : 0)
        .add(std::bit_cast<std::uint64_t>(reward.usual_lead))
        .add(std::bit_cast<std::uint64_t>(reward.lead_spread))
        .hex();
}

} // namespace playproof::bots
