#pragma once

#include "game/card_finder.hpp"

namespace playproof {

/// The game as written, with this selection in place of any that it has. Cheap enough for sweeps.
/// An unknown variant, option or card, or a value that does not suit, is refused.
Game select(const Game& game, const Selection& selection, Diagnostics& diagnostics);

// Each of these refuses what is wrong, and then returns false.
bool check_reserved_field(const Game& game, const Field& field, Diagnostics& diagnostics);
/// Whether some card of the deck has the field, or it is among `others`.
bool check_field_name(const Deck& deck, const std::string& name, const Place& place,
                      const std::vector<std::string>& others, Diagnostics& diagnostics);
bool check_option_value(const Option& option, const Value& value, const Place& place,
                        Diagnostics& diagnostics);
bool check_change(const Game& game, CardFinder& cards, const CardChange& change,
                  Diagnostics& diagnostics);

} // namespace playproof
