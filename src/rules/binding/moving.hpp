#pragma once

#include "rules/engine.hpp"

namespace playproof::rules {

/// Moves a card. If that empties a zone that has a `when_emptied`, pushes that zone.
inline void move_and_note(lua_State* lua, Engine& engine, CardId card, ZoneId to,
                          std::size_t position = Dealer::on_top, Spot spot = {}) {
    const ZoneId from = engine.table().zone_of(card);
    engine.move(card, to, position, spot);
    if (engine.rules_of(from).when_emptied != LUA_NOREF && engine.cards_in(from).empty()) {
        luaL_checkstack(lua, LUA_MINSTACK, nullptr);
        engine.objects().push(lua, from);
    }
}

/// For a call, such as "top()", that needs one pile and was given the zone that keeps them all.
[[noreturn]] void fail_without_pile(const Engine& engine, ZoneId zone, std::string_view call);

/// Ends a binding: calls the `when_emptied` of each zone on the stack above `base`, in turn.
int call_when_emptied(lua_State* lua, int status, lua_KContext base);

} // namespace playproof::rules
