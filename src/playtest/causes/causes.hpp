#pragma once

#include "playtest/playtest.hpp"

// Some faults show far from the slip that causes them. These play a game again and watch it, to
// point back to the slip. Each says nothing unless what it saw fits.

namespace playproof::playtest {

/// Adds what the replay shows of the cause of its fault, to the finding that tells of that fault.
void add_cause(const Game& game, const Replay& replay, const table::Fault& fault,
               Diagnostic& finding);

/// For `token-shortage`: tokens that were left on cards that went out of play.
void name_stranded_tokens(const Game& game, const Replay& replay, const table::Fault& fault,
                          Diagnostic& finding);
/// For `endless`: what never changed in the second half of the game.
void name_what_stood_still(const Game& game, const Replay& replay, const table::Fault& fault,
                           Diagnostic& finding);

/// `never-shuffled`.
void report_unshuffled(const Game& game, const Playtest& playtest, Diagnostics& diagnostics);

/// Plays the match on at random, to its end or for so many more decisions.
void play_on(rules::Match& match, std::uint64_t seed, std::int64_t decisions);

} // namespace playproof::playtest
