#pragma once

#include "bots/bot.hpp"
#include "bots/evaluator.hpp"
#include "bots/world_sampler.hpp"

namespace playproof::bots {

/// A bot that tries its options in imagined games, and so never meets the real hidden things.
class LookaheadBot : public Bot {
public:
    void begin(std::uint64_t seed) final;
    std::size_t decide() final;

protected:
    using Worlds = std::span<const rules::Snapshot* const>;

    LookaheadBot(rules::Match& played, table::Seat own, std::size_t worlds)
        : match(played), seat(own), evaluator(played), sampler_(played, own), worlds_(worlds) {}

    /// One of `options`, which all differ, are in random order, and are at least two.
    virtual std::size_t weigh(const std::vector<std::size_t>& options, Worlds worlds) = 0;
    /// After an imagined game: it met a limit that takes too long to meet again.
    bool was_costly() const {
        return match.status() == table::Status::stopped && match.faults().back().costly;
    }

    rules::Match& match;
    table::Seat seat;
    Evaluator evaluator;

private:
    WorldSampler sampler_;
    std::size_t worlds_;
    rules::Snapshot real_;
};

} // namespace playproof::bots
