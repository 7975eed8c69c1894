#pragma once

#include "bots/guessed_replay.hpp"
#include "bots/lineup.hpp"

namespace playproof::bots {

/// Makes imagined games, or worlds: games that one seat cannot tell from the real one at its
/// pending decision. Each has been played from the start, so whatever the script copied from a
/// hidden thing is imagined too.
class WorldSampler {
public:
    WorldSampler(rules::Match& match, table::Seat seat)
        : match_(match), history_(match, seat), replay_(match, seat, history_, constraints_) {}

    /// For a new game.
    void forget();
    /// Fewer than `wanted` if they are all alike, costly or hard to find, and perhaps none. Only
    /// inside a `Lookahead` of `real`. They last until the next call.
    std::span<const rules::Snapshot* const> worlds(const rules::Snapshot& real, std::size_t wanted,
                                                   Random& random, BotEffort& effort);

private:
    /// One way that the hidden past may have gone.
    struct Hypothesis {
        std::vector<Guess> guesses;
        Mixing mixing = Mixing::choices;
        std::uint64_t salt = 0;
        /// In a long game: where its world stood earlier, ever further apart towards the start.
        /// So a decision replays only as far back as it must.
        std::vector<Checkpoint> checkpoints;
    };

    bool is_certain();
    bool find_world(Hypothesis& hypothesis, int& tries_left);
    bool go_on_from_a_checkpoint(Hypothesis& hypothesis);
    void begin_hypothesis(Hypothesis& hypothesis, Mixing mixing);
    /// Sets where its replays begin: at its last checkpoint, or else at the start.
    void go_on_with(Hypothesis& hypothesis);
    bool try_hypothesis(Hypothesis& hypothesis, int& tries_left);
    void keep_checkpoints(Hypothesis& hypothesis);
    bool mend(Hypothesis& hypothesis, int& tries_left);
    /// False if there is none to change.
    bool change_a_guess(std::vector<Guess>& guesses, std::uint32_t before,
                        const std::vector<table::CardId>& suspects);

    rules::Match& match_;
    History history_;
    Constraints constraints_;
    GuessedReplay replay_;
    Random* random_ = nullptr;
    BotEffort* effort_ = nullptr;
    Mixing widest_mixing_ = Mixing::always; ///< that this game has not refused
    HistoryMark certain_at_;                ///< the last point at which nothing was hidden
    std::int64_t credit_ = 0;               ///< the decisions that may still be replayed
    std::uint32_t furthest_ = 0;            ///< that mending has got, for this decision
    HistoryMark from_;                      ///< where replays begin
    std::vector<Checkpoint> stops_;         ///< that replays fill in
    std::vector<Checkpoint> spare_;         ///< for their memory
    std::vector<Hypothesis> hypotheses_;
    std::vector<rules::Snapshot> snapshots_;
    std::vector<const rules::Snapshot*> worlds_;
};

} // namespace playproof::bots
