#pragma once

#include "rules/engine.hpp"

// A cell that is blank or misspelt makes the rules pass over its card or space without a fault. It
// may be meant, so each of these is an `unknown-value` note at the line that passes over it.

namespace playproof::rules {

/// For a card that `call` leaves out, as it lacks the field. Only if it is the one of its deck.
void check_blank_cell(lua_State* lua, CardId card, const CardField& field, const char* call);
/// For each test in the text of the rules, such as `to.terrain == "town"`, that one space misses by
/// a slip of the hand.
void check_cells_of_spaces(Engine& engine);

} // namespace playproof::rules
