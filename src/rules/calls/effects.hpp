#pragma once

#include "rules/engine.hpp"

namespace playproof::rules {

/// Once the top level has run: matches the cells of each bound column with their functions.
/// Those that name none become the engine's faults.
void bind_effects(lua_State* lua);

struct RunningEffect {
    CardId card{};
    std::string field;
};

/// The innermost one, in a thread that has failed.
std::optional<RunningEffect> running_effect(lua_State* thread);

} // namespace playproof::rules
