#pragma once

#include "base/random.hpp"
#include "bots/lineup.hpp"

namespace playproof::bots {

/// Plays one seat of one match, game after game.
class Bot {
public:
    virtual ~Bot() = default;

    virtual void begin(std::uint64_t seed) { random = Random(seed); }
    /// For a decision with several options. The match is left as it was.
    virtual std::size_t decide() = 0;

    Random random;
    BotEffort effort;
};

using MakeBot = std::unique_ptr<Bot>(const BotSpec& spec, rules::Match& match, table::Seat seat);

// Each is defined in the file of its name.
MakeBot make_greedy, make_search, make_strategy;

} // namespace playproof::bots
