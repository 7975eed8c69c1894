#pragma once

#include "rules/match.hpp"
#include "script/declaration.hpp"

// What a Lua strategy is given: plain data, made from the deciding seat's view and nothing else.

namespace playproof::bots {

script::Topic strategy_topic();
Value decision_data(const rules::Match& match);
/// All but `me`, which is one of its `players`.
Value view_data(const rules::Match& match, table::Seat seat);

} // namespace playproof::bots
