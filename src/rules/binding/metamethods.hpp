#pragma once

#include <lua.hpp>

// What happens when a script reads, writes, measures or goes through the game's objects.
// All are to be wrapped in `script::binding`.

namespace playproof::rules {

int describe_object(lua_State* lua);
int read_missing_field(lua_State* lua);
/// Its upvalue says what the table holds, such as "option".
int read_missing_name(lua_State* lua);
int read_missing_of_game(lua_State* lua);
int read_missing_of_player(lua_State* lua);
int read_missing_of_list(lua_State* lua);
/// Its upvalue is the table of methods.
int read_zone(lua_State* lua);
/// The same for a zone's own table of methods; its second upvalue is the zone.
int read_past_zone_methods(lua_State* lua);
/// Its upvalue is the table of methods.
int read_card_list(lua_State* lua);

int write_card_list(lua_State* lua);
int write_player(lua_State* lua);
int refuse_write(lua_State* lua);

int length_of_zone(lua_State* lua);
int length_of_card_list(lua_State* lua);
/// `ipairs`. It goes through a copy of a zone, so that the loop may move the cards.
int go_through(lua_State* lua);

} // namespace playproof::rules
