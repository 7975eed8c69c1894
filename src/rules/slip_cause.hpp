#pragma once

#include "rules/engine.hpp"

namespace playproof::rules {

/// Adds to an error of the script what caused it, where that can be told: a card's cell, a pass,
/// an empty zone. Where it cannot be told for sure, nothing is added.
void add_cause(lua_State* failed_thread, Fault& fault);

} // namespace playproof::rules
