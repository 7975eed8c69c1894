#pragma once

#include "base/random.hpp"
#include "bots/lineup.hpp"

namespace playproof::bots {

/// Plays one seat of one match, game after game.
class Bot {
public:
    virtual ~Bot() = default;

    virtual void begin(std::uint64_t seed) { random = Random(seed); }
    static constexpr std::size_t by_habit = SIZE_MAX;
    /// For a decision with several options. The match is left as it was. A bot that imagines may
    /// answer `by_habit`, if no imagined game fits what it has seen.
    virtual std::size_t decide() = 0;
    /// If so, the match may draw its answers from `random` without asking it.
    virtual bool plays_at_random() const { return false; }
    /// Whether it plays imagined games to decide.
    virtual bool imagines() const { return false; }
    /// Told of each bot in an earlier seat, with which it may share what neither keeps secret.
    virtual void sit_beside(Bot& /*other*/) {}

    Random random;
    BotEffort effort;
};

} // namespace playproof::bots
