#pragma once

#include "playtest/replay.hpp"
#include "table/log.hpp"

namespace playproof::playtest {

/// A saved game, played again.
struct Playback {
    enum class End : std::uint8_t {
        fault,        ///< the replay's finding, or another fault that stopped the game
        finished,     ///< the game came to its end
        out_of_moves, ///< it goes on past the last saved choice
        diverged,     ///< a saved choice is not on offer
    };

    std::vector<table::LogEntry> log;
    std::vector<std::string> table;   ///< at that end, with nothing hidden
    std::vector<table::Fault> faults; ///< all up to that end
    End end = End::finished;
    bool changed = false;    ///< the game is not the one that was saved
    bool reproduced = false; ///< the last of `faults` is the replay's finding
    std::size_t moves = 0;   ///< saved choices that were made
    /// For `diverged` and `out_of_moves`: the decision that was left open.
    std::string question;
    std::vector<std::string> answers;
    Place asked_at;
};

/// The option of the pending decision that the replay's choice number `move`, from 0, stands for.
/// Nothing if it is not on offer. `changed` is whether the game's hash differs from the replay's.
std::optional<std::size_t> saved_choice(const rules::Match& match, const Replay& replay,
                                        std::size_t move, bool changed);

/// `game` has the replay's selection, and allows its player count. If its hash has changed, choices
/// are followed by their labels, and the finding may have moved to another line.
Playback play_back(const Game& game, const Replay& replay);

/// Whether the example's seed and choices lead to its fault, as they may not if another version
/// of Playproof found it.
bool still_happens(const Game& game, int players, const FaultExample& example);

/// Reports each fault on the way, and what has changed since the replay was saved. Throws a Failure
/// if nothing has, and the replay in `file` does not lead to its finding.
void report_playback(const Game& game, const Replay& saved, const Playback& playback,
                     const Place& file, Diagnostics& diagnostics);

} // namespace playproof::playtest
