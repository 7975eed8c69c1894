#include "lab/recording/decision_probe.hpp"

#include <numeric>

namespace playproof::lab {
namespace {

class SeededPicks : public rules::Policy {
public:
    explicit SeededPicks(std::uint64_t seed) : seed_(seed) {}

    // A stream for each decision keeps two games in step after one had other options.
    std::size_t choose(const table::MatchState& match) override {
        Random random(Random::derive(seed_, made_++));
        return random.below(static_cast<std::uint32_t>(match.decision().count()));
    }

private:
    std::uint64_t seed_;
    std::uint64_t made_ = 0;
};

struct Ending {
    table::Status status{};
    table::Seats winners;
    std::vector<double> scores;

    bool operator==(const Ending&) const = default;
};

Ending play_out(rules::Match& match, std::size_t option, std::uint64_t luck) {
    SeededPicks picks(Random::derive(luck, 1));
    match.reseed(luck);
    match.choose(option, &picks);
    Ending ending{match.status(), match.result().winners, match.result().scores};
    // Otherwise every choice would look idle in a game that random play always loses.
    if (ending.scores.empty() && ending.winners.empty()) match.running_scores(ending.scores);
    return ending;
}

} // namespace

bool DecisionProbe::makes_a_difference(rules::Match& match, Random& random) {
    std::vector<std::size_t> options(match.decision().count());
    std::iota(options.begin(), options.end(), 0);
    while (options.size() > most_options) {
        options[random.below(static_cast<std::uint32_t>(options.size()))] = options.back();
        options.pop_back();
    }
    const rules::Lookahead lookahead(match, room_);
    for (int trial = 0; trial < trials; ++trial) {
        const std::uint64_t luck = random.next();
        std::optional<Ending> first;
        for (const std::size_t option : options) {
            match.restore(room_);
            const Ending ending = play_out(match, option, luck);
            // Endless games are slow, so the decision gets the benefit of the doubt.
            const bool is_endless =
                ending.status == table::Status::stopped &&
                (match.faults().back().costly || match.faults().back().code == Code::endless);
            if (is_endless || (first && ending != *first)) return true;
            first = ending;
        }
    }
    return false;
}

} // namespace playproof::lab
