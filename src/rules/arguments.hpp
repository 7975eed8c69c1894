#pragma once

#include "rules/engine.hpp"
#include "script/values.hpp"

// Reading what a script passes to a call. Each fails with a message that names `call`.

namespace playproof::rules {

/// For a message: `nil`, `the number 3`, `the card Purse`.
std::string describe(lua_State* lua, int at);
/// For a message: `"pile"`, `seat 2's "hand"`.
std::string describe(const Engine& engine, ZoneId zone);

[[noreturn]] void fail_argument(lua_State* lua, int at, std::string_view call,
                                std::string_view wanted);
[[noreturn]] void fail_without_colon(std::string_view owner, std::string_view call);

/// The first argument, which a colon passes.
inline std::uint32_t self_of(lua_State* lua, Object kind, const char* owner, const char* call) {
    const Handle self = handle_at(lua, 1);
    if (self.kind != kind) fail_without_colon(owner, call);
    return self.id;
}

inline Engine& game_of(lua_State* lua, const char* call) {
    Engine& engine = Engine::of(lua);
    if (!engine.objects.is_game(lua, 1)) fail_without_colon("game", call);
    return engine;
}

CardId card_at(lua_State* lua, int at, const char* call);
ZoneId zone_at(lua_State* lua, int at, const char* call);
Seat seat_at(lua_State* lua, int at, const char* call);
std::string_view text_at(lua_State* lua, int at, const char* call, const char* wanted);
/// A whole number from `least` up.
std::int64_t whole_at(lua_State* lua, int at, const char* call, std::int64_t least = 0);
/// "all", "nobody", a player or a list of players.
Seats viewers_at(lua_State* lua, int at, const char* call);

/// False if there is no table of settings at that index. Fails for a key that is not known.
bool has_settings(lua_State* lua, int at, const char* call,
                  std::initializer_list<std::string_view> known);
/// Pushes a setting and returns true, unless it is nil or false.
bool push_setting(lua_State* lua, int settings, const char* name);
bool is_set(lua_State* lua, int settings, const char* name);

/// From a function of the player, or a table keyed by seat or by player.
void read_scores(lua_State* lua, int at, const char* what, std::vector<double>& scores);
/// Appends a card, or the cards of a zone, list or nest of tables, to `Engine::gathered`.
void gather_cards(lua_State* lua, int at, const char* call, int depth = 0);

} // namespace playproof::rules
