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
    bool imagines() const final { return true; }

protected:
    using Worlds = std::span<const rules::Snapshot* const>;

    LookaheadBot(rules::Match& played, table::Seat own, std::size_t worlds)
        : match(played), seat(own), evaluator(played), sampler_(played, own), worlds_(worlds) {}

    /// One of `options`, which all differ, are in random order, and are at least two.
    virtual std::size_t weigh(const std::vector<std::size_t>& options, Worlds worlds) = 0;
    /// Where no imagined game fits. The match is the real one, of which only the seat's view may
    /// be read.
    virtual std::size_t from_own_view() { return by_habit; }
    /// After each imagined game, which began at `from`. False if no more should be imagined for
    /// this decision: it ran away, or too much has gone on games that came to nothing.
    bool can_imagine_more(const Milestone& from);
    /// What that last said.
    bool may_imagine() const;

    rules::Match& match;
    table::Seat seat;
    Evaluator evaluator;
    /// It answers this many of its next decisions by habit.
    double decisions_to_rest = 0;

private:
    WorldSampler sampler_;
    std::size_t worlds_;
    rules::Snapshot real_;
    // Of the decision under way.
    std::int64_t wasted_ = 0;
    std::optional<table::Fault> runaway_;
};

} // namespace playproof::bots
