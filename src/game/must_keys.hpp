#pragma once

// The keys under a component's `must`. The loader keeps that table as written, and the audit reads
// it.

#include "base/key.hpp"

namespace playproof {

/// The most cards seen, and the most turns, in a question about odds.
inline constexpr int most_cards_drawn = 250;
inline constexpr int most_turns_of_odds = 50;
/// What `better` takes.
inline constexpr std::string_view better_names = "higher lower cheaper same neither";

extern const KeySet must_keys, must_field_keys, must_odds_keys, must_hand_keys;

} // namespace playproof
