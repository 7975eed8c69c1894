#include "rules/binding/arguments.hpp"

namespace playproof::rules {
namespace {

int game_players_from(lua_State* lua) {
    const Engine& engine = game_of(lua, "players_from");
    engine.objects().push_players(lua, Seats::everyone(), seat_at(lua, 2, "players_from"));
    return 1;
}

constexpr Declaration tag_options[] = {
    {"TagOptions.group?: string",
     "Such as `\"faction\"`. The tags of one group get a table of who beats whom."},
};

int player_tag(lua_State* lua) {
    const auto seat = id<Seat>(self_of(lua, Object::player, "p", "tag"));
    const std::string_view name = text_at(lua, 2, "tag", "a name");
    const bool has_group = lua_istable(lua, 3) && has_settings(lua, 3, "tag", tag_options) &&
                           push_setting(lua, 3, "group");
    Engine::of(lua).tag(seat, name, has_group ? text_at(lua, -1, "group", "a name") : "");
    return 0;
}

constexpr Declaration player_rows[] = {
    {"@alias Viewers \"all\"|\"nobody\"|Player|Player[]|Team|string"},
    {"Game.players: List", "Every player, by seat. Take nobody out of it: keep those still in with "
                           "`game.players:except(\"out\")`, or in a list of your own."},
    {"Game:players_from(first: Player): List", binding<game_players_from>,
     "Everyone in turn order, starting with this player."},
    {"Player.seat: integer", "The seat, from 1."},
    {"Player.next: Player", "The player in the next seat, round the table."},
    {"Player.previous: Player", "The player in the seat before."},
    {"Player.[string]: any",
     "One of the player's zones or counters, as in `p.hand` and `p.coins`."},
    {"Player.state: table", "A table for your own values."},
    {"Player:tag(name: string, how?: TagOptions)", binding<player_tag>,
     "Marks a role or deed, whose win rate is then reported."},
};

} // namespace

Topic player_topic() { return {"players", player_rows, {tag_options}}; }

} // namespace playproof::rules
