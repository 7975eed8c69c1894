#pragma once

#include "rules/cell.hpp"

namespace playproof::rules {

/// Once the top level has run: matches the cells of each bound column with their functions.
/// Those that name none become the engine's faults.
void bind_effects(lua_State* lua);

struct RunningEffect : Cell {
    int given = 0; ///< how many values `run` was given, the card among them
};

/// If the function at that level of a failed thread is a column's `run`.
std::optional<RunningEffect> effect_at(lua_State* thread, int level);

} // namespace playproof::rules
