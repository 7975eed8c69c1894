#include "playtest/exhaustive.hpp"

#include "base/interrupt.hpp"
#include "base/random.hpp"

namespace playproof::playtest {
namespace {

/// Each history is played from the start, which in a deep tree repeats many steps for each node.
constexpr std::int64_t steps_per_node = 20;

/// Makes every decision and every draw of a match, and knows how likely that history is.
class Brancher : public rules::Policy, public table::Chance {
public:
    /// Returns the probability.
    double play(rules::Match& match) {
        depth_ = 0;
        probability_ = 1;
        match.set_chance(this);
        match.start(0, this);
        return probability_;
    }

private:
    virtual std::uint32_t branch(std::size_t depth, std::uint32_t branches) = 0;

    std::size_t choose(const table::MatchState& match) final {
        return step(static_cast<std::uint32_t>(match.decision().count()));
    }
    std::uint32_t draw(const table::Draw& draw) final { return step(draw.outcomes); }

    std::uint32_t step(std::uint32_t branches) {
        probability_ /= branches;
        return branch(depth_++, branches);
    }

    std::size_t depth_ = 0;
    double probability_ = 1;
};

class Sampler : public Brancher {
    std::uint32_t branch(std::size_t /*depth*/, std::uint32_t branches) override {
        return random_.below(branches);
    }

    Random random_;
};

/// Counts through the histories like an odometer whose wheels are decisions and chance events.
class Odometer : public Brancher {
public:
    /// Moves to the next history. False after the last.
    bool advance() {
        ++nodes_;
        while (!wheels_.empty() && ++wheels_.back().taken == wheels_.back().branches) {
            wheels_.pop_back();
        }
        return !wheels_.empty();
    }

    bool is_within(std::int64_t most_nodes) const {
        return nodes_ <= most_nodes && steps_ / steps_per_node <= most_nodes;
    }

private:
    struct Wheel {
        std::uint32_t taken = 0, branches = 0;
    };

    std::uint32_t branch(std::size_t depth, std::uint32_t branches) override {
        if (depth == wheels_.size()) {
            wheels_.push_back({0, branches});
            ++nodes_;
        }
        ++steps_;
        return wheels_[depth].taken;
    }

    std::vector<Wheel> wheels_;
    std::int64_t nodes_ = 0;
    std::int64_t steps_ = 0;
};

bool ran_away(const rules::Match& match) {
    return !match.faults().empty() && match.faults().back().costly;
}

/// Saves a long walk that must fail. In a tree of at most n histories, those rarer than 1 in 4n
/// make up at most a quarter of all games, so 20 of them in a row show that the tree is larger.
bool is_hopeless(rules::Match& match, Sampler& sampler, std::int64_t most_nodes) {
    for (int sample = 0; sample < 20; ++sample) {
        if (sampler.play(match) * 4 * static_cast<double>(most_nodes) >= 1) return false;
        if (ran_away(match)) break;
    }
    return true;
}

} // namespace

std::optional<Tally> walk_every_history(const Game& game, int players, std::int64_t most_nodes,
                                        std::optional<Deadline> deadline) {
    Sampler sampler;
    Odometer odometer;
    rules::Match match(game, players);
    if (is_hopeless(match, sampler, most_nodes)) return std::nullopt;
    Tally tally(game, players);
    tally.exhaustive = true;
    for (bool more = true; more;) {
        const double probability = odometer.play(match);
        tally.add(match, {.index = tally.games()}, probability);
        more = odometer.advance();
        if (more && ran_away(match)) return std::nullopt;
        if (!odometer.is_within(most_nodes) || stop_requested()) return std::nullopt;
        if (deadline && std::chrono::steady_clock::now() >= *deadline) return std::nullopt;
    }
    return tally;
}

} // namespace playproof::playtest
