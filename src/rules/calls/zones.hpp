#pragma once

#include "rules/engine.hpp"

// What `game:zone` and `game:piles` share.

namespace playproof::rules {

/// The stack index of their settings.
inline constexpr int zone_settings = 3;

Visibility visibility_of(lua_State* lua, bool owned);
Lies lies_of(lua_State* lua);
ZoneRules keep_zone_rules(lua_State* lua, Visibility seen_by);
void expect_room_for_zones(const Engine& engine, std::size_t count);

} // namespace playproof::rules
