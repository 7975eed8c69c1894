#pragma once

#include "rules/engine.hpp"
#include "script/values.hpp"
#include "table/view.hpp"

// Reading what a script passes to a call. Each fails with a message that names `call`.

namespace playproof::rules {

/// For a message: `nil`, `the number 3`, `the card Purse`.
std::string describe(lua_State* lua, int at);

[[noreturn]] void fail_argument(lua_State* lua, int at, std::string_view call,
                                std::string_view wanted);
[[noreturn]] void fail_without_colon(std::string_view owner, std::string_view call);
[[noreturn]] void fail_face_as_number(lua_State* lua, int face);

/// The first argument, which a colon passes.
inline std::uint32_t self_of(lua_State* lua, Object kind, const char* owner, const char* call) {
    const Handle self = handle_at(lua, 1);
    if (self.kind != kind) fail_without_colon(owner, call);
    return self.id;
}

inline Engine& game_of(lua_State* lua, const char* call) {
    Engine& engine = Engine::of(lua);
    if (!engine.objects().is_game(lua, 1)) fail_without_colon("game", call);
    return engine;
}

/// Likewise, for a call that declares something.
Engine& top_level_of(lua_State* lua, const char* call);

CardId card_at(lua_State* lua, int at, const char* call);
ZoneId zone_at(lua_State* lua, int at, const char* call);
Seat seat_at(lua_State* lua, int at, const char* call);
std::string_view text_at(lua_State* lua, int at, const char* call, const char* wanted);
/// Empty unless it is a text or a number.
std::string_view word_at(lua_State* lua, int at);

inline constexpr std::int64_t largest_whole = 1'000'000'000;
/// `whole_at` for anything but an integer in range.
std::int64_t converted_whole_at(lua_State* lua, int at, const char* call, std::int64_t least);
/// A whole number from `least` up.
inline std::int64_t whole_at(lua_State* lua, int at, const char* call, std::int64_t least = 0) {
    const Slot& slot = Slot::at(lua, at);
    const bool fits =
        slot.is_integer() && slot.integer() >= least && slot.integer() <= largest_whole;
    return fits ? slot.integer() : converted_whole_at(lua, at, call, least);
}

/// "all", "nobody", a player, a list of players or a team's name.
Seats viewers_at(lua_State* lua, int at, const char* call);

/// False if there is no table of settings at that index. Fails for a key that is not known.
bool has_settings(lua_State* lua, int at, const char* call, script::Declarations known);
/// Pushes a setting and returns true, unless it is nil or false.
bool push_setting(lua_State* lua, int settings, const char* name);
bool is_set(lua_State* lua, int settings, const char* name);
/// A setting that is a function, as a reference in the registry; LUA_NOREF if it is not set.
int keep_function(lua_State* lua, int settings, const char* name);

/// From a function of the player, or a table keyed by seat or by player.
void read_scores(lua_State* lua, int at, const char* what, std::vector<double>& scores);
/// A card, or the cards of a zone, list or nest of tables, for each index from `at` to `last`. They
/// are in `Engine::card_buffer`.
std::span<const CardId> cards_at(lua_State* lua, int at, const char* call, int last = 0);

} // namespace playproof::rules
