#pragma once

#include "rules/engine.hpp"

// The fields of a die's faces and of a board's spaces. They are read as a card's are: one that only
// others of the component have is nil, and one that none has is an error.

namespace playproof::rules {

/// Pushes the metatable for the fields of all that component's faces or spaces.
void push_printed_metatable(lua_State* lua, const Game& game, const Deck& component);
/// Pushes a table of the fields, with the metatable at that index.
void push_printed(lua_State* lua, const Fields& fields, int metatable);
/// Whether any face or space that shares that table's metatable has the field named at `name`.
bool is_printed_somewhere(lua_State* lua, int fields, int name);
/// The names of all those fields.
std::vector<std::string> printed_names(lua_State* lua, int fields);

} // namespace playproof::rules
