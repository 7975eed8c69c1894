#include "playtest/exhaustive.hpp"

#include "base/interrupt.hpp"
#include "base/random.hpp"

namespace playproof::playtest {
namespace {

/// Each history is played from the start, which in a deep tree repeats many steps for each node.
constexpr std::int64_t steps_per_node = 20;

/// Counts through the histories like an odometer whose wheels are decisions and chance events.
class Odometer : public rules::Policy, public rules::Chance {
public:
    std::size_t choose(const rules::Match& match) override {
        return step(static_cast<std::uint32_t>(match.decision().count()));
    }
    std::uint32_t draw(const rules::Draw& draw) override { return step(draw.outcomes); }

    void rewind() {
        depth_ = 0;
        probability_ = 1;
    }

    /// Moves to the next history. False after the last.
    bool advance() {
        ++nodes_;
        while (!wheels_.empty() && ++wheels_.back().taken == wheels_.back().branches) {
            wheels_.pop_back();
        }
        return !wheels_.empty();
    }

    double probability() const { return probability_; }
    bool is_within(std::int64_t most_nodes) const {
        return nodes_ <= most_nodes && steps_ / steps_per_node <= most_nodes;
    }

private:
    struct Wheel {
        std::uint32_t taken = 0, branches = 0;
    };

    std::uint32_t step(std::uint32_t branches) {
        if (depth_ == wheels_.size()) {
            wheels_.push_back({0, branches});
            ++nodes_;
        }
        ++steps_;
        probability_ /= branches;
        // Always taking the first branch would never leave a loop such as "roll until a six".
        const std::uint32_t turn = depth_ < plain_depth ? 0 : Random::derive(0, depth_) % branches;
        return (wheels_[depth_++].taken + turn) % branches;
    }

    static constexpr std::size_t plain_depth = 64;

    std::vector<Wheel> wheels_;
    std::size_t depth_ = 0;
    double probability_ = 1;
    std::int64_t nodes_ = 0;
    std::int64_t steps_ = 0;
};

} // namespace

std::optional<Tally> walk_every_history(const Game& game, int players, std::int64_t most_nodes,
                                        std::optional<Deadline> deadline) {
    Odometer odometer;
    rules::Match match(game, players);
    match.set_chance(&odometer);
    Tally tally(game, players);
    tally.exhaustive = true;
    for (bool more = true; more;) {
        odometer.rewind();
        match.start(0, &odometer);
        const GameId history{.index = tally.games()};
        tally.add(match, history, odometer.probability());
        more = odometer.advance();
        const bool ran_away = !match.faults().empty() && match.faults().back().costly;
        if (ran_away && more) return std::nullopt;
        if (!odometer.is_within(most_nodes) || stop_requested()) return std::nullopt;
        if (deadline && std::chrono::steady_clock::now() >= *deadline) return std::nullopt;
    }
    return tally;
}

} // namespace playproof::playtest
