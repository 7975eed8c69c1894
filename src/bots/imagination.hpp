#pragma once

#include "bots/lineup.hpp"
#include "bots/trial.hpp"

namespace playproof::bots {

/// Makes games that one seat cannot tell from the real one, at its pending decision. Each is
/// played afresh from the start, so whatever the script copied from a hidden thing is imagined too.
class Imagination {
public:
    Imagination(rules::Match& match, table::Seat seat)
        : match_(match), history_(match, seat), trial_(match, seat, history_, pins_) {}

    /// For a new game.
    void forget();
    /// At least one, and fewer than `wanted` if they are all alike, costly or hard to find. Only
    /// inside a `Lookahead` of `real`. They last until the next call.
    std::span<const rules::Snapshot* const> worlds(const rules::Snapshot& real, std::size_t wanted,
                                                   Random& random, BotEffort& effort);

private:
    /// One way that the hidden past may have gone.
    struct Story {
        std::vector<Guess> guesses;
        Mixing mixing = Mixing::choices;
        std::uint64_t salt = 0;
    };

    bool find_world(Story& story, int& tries_left);
    bool try_story(Story& story, int& tries_left);
    bool mend(Story& story, int& tries_left);
    void begin_story(Story& story, Mixing mixing);
    void go_on_with(Story& story);
    void change_a_guess(std::vector<Guess>& guesses, std::uint32_t before,
                        const std::vector<table::CardId>& suspects);
    void swap_faces();

    rules::Match& match_;
    History history_;
    Pins pins_;
    Trial trial_;
    Random* random_ = nullptr;
    BotEffort* effort_ = nullptr;
    Mixing widest_mixing_ = Mixing::always; ///< that this game has not refused
    std::uint32_t furthest_ = 0;            ///< that mending has got, for this decision
    std::vector<Story> stories_;
    std::vector<rules::Snapshot> snapshots_;
    std::vector<const rules::Snapshot*> worlds_;
};

} // namespace playproof::bots
