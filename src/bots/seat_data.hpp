#pragma once

#include "script/declaration.hpp"

namespace playproof::bots {

/// What a Lua strategy is given, for the manual and for editors. It is made in view/.
script::Topic strategy_topic();

} // namespace playproof::bots
