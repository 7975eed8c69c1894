#pragma once

#include "base/random.hpp"
#include "bots/learned/network.hpp"
#include "rules/match.hpp"

namespace playproof::bots {

/// In play the scores are multiplied by this, so the bot seldom strays from its best option.
constexpr float play_sharpness = 4;

/// A model at one match. It serves any seat, since it sees only what the deciding one does.
class Learner {
public:
    /// Of a longer list, it weighs this many, taken by lot.
    static constexpr std::size_t most_weighed = 512;

    /// Before the match starts a game. The model must outlive it.
    Learner(const Model& model, rules::Match& match);
    Learner(const Learner&) = delete;
    Learner& operator=(const Learner&) = delete;
    ~Learner() = default;

    /// Between games: frees what it no longer needs.
    void tidy();
    /// Weighs those options of the pending decision, of which it may drop some.
    const Glance& weigh(std::vector<std::uint32_t>& options, Random& random);
    /// One of those options.
    std::uint32_t choose(std::vector<std::uint32_t>& options, Random& random);

    Network& network() { return network_; }
    const Inputs& inputs() { return sight_.inputs(); }

private:
    Sight sight_;
    Network network_;
};

/// A position in the list, by those chances.
std::size_t draw_by(std::span<const float> chances, Random& random);

} // namespace playproof::bots
