#pragma once

#include "rules/engine.hpp"

namespace playproof::rules {

/// Notes each comparison of a zone or a die's face with a plain value, which is always false. Lua
/// asks neither object, so only the text of the rules shows it.
void check_compared_objects(Engine& engine);

} // namespace playproof::rules
