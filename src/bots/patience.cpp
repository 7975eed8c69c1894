#include "bots/patience.hpp"

#include <algorithm>

namespace playproof::bots {
namespace {

constexpr std::uint64_t games_to_tell_the_length = 8;
constexpr std::int64_t times_the_usual_length = 20;
// These two follow the limit on decisions, so that raising it makes bots more patient too.
constexpr std::int64_t thought_per_decision_allowed = 10, parts_of_the_limit = 50;

class AnyOption : public rules::Policy {
public:
    std::size_t choose(const table::MatchState& match) override {
        return random_.below(static_cast<std::uint32_t>(match.decision().count()));
    }

private:
    Random random_{1};
};

} // namespace

std::optional<std::int64_t> Patience::usual_length() {
    rules::Snapshot real;
    const rules::Lookahead lookahead(match_, real);
    AnyOption any;
    std::optional<std::int64_t> longest;
    int endless = 0;
    for (std::uint64_t seed = 0; seed < games_to_tell_the_length && endless < 3; ++seed) {
        match_.start(seed, &any);
        const bool stopped = match_.status() == table::Status::stopped;
        if (stopped && match_.faults().back().costly) break;
        if (stopped && match_.faults().back().code == Code::endless) {
            ++endless;
        } else {
            longest = std::max(longest.value_or(0), match_.result().decisions);
        }
    }
    return longest;
}

bool Patience::is_spent(std::int64_t thought) {
    const std::int64_t limit = match_.catalogue().game->limits.decisions;
    if (thought / thought_per_decision_allowed < limit) return false;
    if (!decisions_allowed_) {
        const std::optional<std::int64_t> usual = usual_length();
        // With no ending in reach and no running score, a bot has nothing to go by.
        decisions_allowed_ =
            !usual && !match_.has_running_score()
                ? 0
                : std::max(limit / parts_of_the_limit, usual.value_or(0) * times_the_usual_length);
    }
    return match_.result().decisions >= *decisions_allowed_;
}

void Patience::remember(std::size_t option) {
    const table::Decision& decision = match_.decision();
    habits_[{decision.seat, hash_of(decision.prompt)}] = {
        option, own_hash(match_, decision.options[option], decision.seat)};
}

std::size_t Patience::repeat(Random& random) const {
    const table::Decision& decision = match_.decision();
    const auto habit = habits_.find({decision.seat, hash_of(decision.prompt)});
    for (std::size_t step = 0; habit != habits_.end() && step < decision.count(); ++step) {
        const std::size_t option = (habit->second.position + step) % decision.count();
        if (own_hash(match_, decision.options[option], decision.seat) == habit->second.option)
            return option;
    }
    return random.below(static_cast<std::uint32_t>(decision.count()));
}

} // namespace playproof::bots
