#pragma once

// What changes a game besides its cards: its options and its rulebooks.

#include "kit/changes/release_notes.hpp"

namespace playproof::kit {

/// For each option with `by_players`, its value at each of those player counts.
Value options_by_players(const Game& game);
/// For each language with a rulebook, a fingerprint of its words with all that they quote.
Value rulebook_fingerprints(const Kit& kit);

/// Of the options that both have. Neighbouring player counts that changed alike are joined.
std::vector<ValueChange> changes_by_players(const Manifest& earlier, const Manifest& now);
/// The languages, of those that the kit prints, whose rulebook is new or reads differently.
std::vector<std::string> changed_rulebooks(const Kit& kit, const Manifest& earlier,
                                           const Manifest& now);

} // namespace playproof::kit
