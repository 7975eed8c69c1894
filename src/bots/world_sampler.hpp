#pragma once

#include "bots/guessed_replay.hpp"
#include "bots/lineup.hpp"

namespace playproof::bots {

/// Makes imagined games, or worlds: games that one seat cannot tell from the real one at its
/// pending decision. Each is played afresh from the start, so whatever the script copied from a
/// hidden thing is imagined too.
class WorldSampler {
public:
    WorldSampler(rules::Match& match, table::Seat seat)
        : match_(match), history_(match, seat), replay_(match, seat, history_, constraints_) {}

    /// For a new game.
    void forget();
    /// At least one, and fewer than `wanted` if they are all alike, costly or hard to find. Only
    /// inside a `Lookahead` of `real`. They last until the next call.
    std::span<const rules::Snapshot* const> worlds(const rules::Snapshot& real, std::size_t wanted,
                                                   Random& random, BotEffort& effort);

private:
    /// One way that the hidden past may have gone.
    struct Hypothesis {
        std::vector<Guess> guesses;
        Mixing mixing = Mixing::choices;
        std::uint64_t salt = 0;
    };

    bool find_world(Hypothesis& hypothesis, int& tries_left);
    bool try_hypothesis(Hypothesis& hypothesis, int& tries_left);
    bool mend(Hypothesis& hypothesis, int& tries_left);
    void begin_hypothesis(Hypothesis& hypothesis, Mixing mixing);
    void go_on_with(Hypothesis& hypothesis);
    void change_a_guess(std::vector<Guess>& guesses, std::uint32_t before,
                        const std::vector<table::CardId>& suspects);
    void swap_faces();

    rules::Match& match_;
    History history_;
    Constraints constraints_;
    GuessedReplay replay_;
    Random* random_ = nullptr;
    BotEffort* effort_ = nullptr;
    Mixing widest_mixing_ = Mixing::always; ///< that this game has not refused
    std::uint32_t furthest_ = 0;            ///< that mending has got, for this decision
    std::vector<Hypothesis> hypotheses_;
    std::vector<rules::Snapshot> snapshots_;
    std::vector<const rules::Snapshot*> worlds_;
};

} // namespace playproof::bots
