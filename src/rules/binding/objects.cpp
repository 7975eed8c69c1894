#include "rules/binding/objects.hpp"

#include "base/text.hpp"
#include "rules/binding/counters.hpp"
#include "rules/binding/known_values.hpp"
#include "rules/binding/metamethods.hpp"
#include "rules/binding/never_equal.hpp"
#include "rules/binding/odd_cells.hpp"
#include "rules/engine.hpp"
#include "script/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <utility>

namespace playproof::rules {

using script::push_string;
using script::set_fallback;
using script::set_function;

namespace {

int keep_in_registry(lua_State* lua) { return luaL_ref(lua, LUA_REGISTRYINDEX); }
void push_kept(lua_State* lua, int reference) { lua_rawgeti(lua, LUA_REGISTRYINDEX, reference); }

/// Pushes it without a metatable.
void push_object(lua_State* lua, Object kind, std::size_t number) {
    new (lua_newuserdatauv(lua, sizeof(script::Identity), 0))
        script::Identity{static_cast<std::uint32_t>(kind), static_cast<std::uint32_t>(number)};
}

// Each of these changes the table at the top of the stack, below any upvalues.

void set_method(lua_State* lua, const Declaration& row) {
    if (!row.function) return;
    push_string(lua, row.name);
    lua_pushcfunction(lua, row.function);
    lua_rawset(lua, -3);
}

void make_zone_metatable(lua_State* lua) {
    make_metatable(lua, "zone", binding<refuse_write>);
    set_function(lua, "__len", length_of_zone);
}

/// With the value at the top of the stack, for `count` cards from `first`.
void fill_field(lua_State* lua, CardField& field, std::size_t first, int count) {
    const int type = lua_type(lua, -1);
    if (type == LUA_TSTRING || (type == LUA_TNUMBER && !std::isnan(lua_tonumber(lua, -1)))) {
        std::fill_n(field.identities.data() + first, count,
                    type == LUA_TSTRING ? CardField::identity_of(lua_tostring(lua, -1))
                                        : CardField::identity_of(lua_tonumber(lua, -1)));
    }
    if (type == LUA_TNUMBER) field.has_numbers = true;
    if (type != LUA_TNUMBER) field.has_only_numbers = false;
    if (type == LUA_TSTRING) field.texts.push_back(CardField::identity_of(lua_tostring(lua, -1)));
    if (lua_isinteger(lua, -1) == 0 || !std::in_range<std::int32_t>(lua_tointeger(lua, -1))) {
        field.wholes.clear();
    }
    if (field.wholes.empty()) return;
    std::fill_n(field.wholes.data() + first, count,
                static_cast<std::int32_t>(lua_tointeger(lua, -1)));
}

/// Turns the list of a field's texts into its table of them.
void spread_texts(CardField& field) {
    const std::vector<std::uint64_t> texts = std::exchange(field.texts, {});
    field.texts.resize(std::bit_ceil(texts.size() * 4 + 1));
    for (const std::uint64_t text : texts) field.texts[field.slot_of(text)] = text;
}

std::vector<CardField> empty_fields(const Catalogue& catalogue) {
    std::set<std::string> names{"id"};
    // A variant may leave out every card that has some field, which is then still no misspelling.
    for (const Game* game : {catalogue.game, catalogue.game->written.get()}) {
        if (!game) continue;
        for (const Deck& deck : game->decks) {
            if (deck.kind == ComponentKind::die) continue;
            for (std::string& name : deck.field_names()) names.insert(std::move(name));
        }
    }
    std::vector<CardField> fields;
    for (const std::string& name : names) {
        fields.push_back({name, nullptr,
                          std::vector(catalogue.cards.size(), CardField::no_identity),
                          std::vector<std::int32_t>(catalogue.cards.size())});
    }
    return fields;
}

} // namespace

void set_methods(lua_State* lua, std::string_view owner) {
    for_each_member(owner, [lua](const Declaration& row) { set_method(lua, row); });
}

void forbid_unknown(lua_State* lua, const char* noun) {
    lua_pushstring(lua, noun);
    set_fallback(lua, binding<read_missing_name>, 1);
}

void make_metatable(lua_State* lua, const char* name, lua_CFunction write) {
    lua_createtable(lua, 0, 4);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    set_function(lua, "__newindex", write);
}

void Objects::create(lua_State* lua, const Catalogue& catalogue) {
    script::set_describer(lua, binding<describe_object>);
    create_collections(lua);
    create_cards(lua, catalogue);
    create_players(lua, catalogue.players);
    create_game(lua, catalogue);
    lua_register(lua, "ipairs", binding<go_through>);
    script::set_list_iterator(lua, binding<go_through>);
    lua_register(lua, "print", binding<print_note>);
    open_chance_functions(lua);
    check_compared_objects(Engine::of(lua));
    check_compared_values(Engine::of(lua));
    check_cells_of_spaces(Engine::of(lua));
}

void Objects::create_collections(lua_State* lua) {
    lua_newtable(lua);
    set_methods(lua, "List");
    set_fallback(lua, binding<read_missing_of_list>);
    for (int* metatable : {&list_metatable_, &by_seat_metatable_}) {
        lua_createtable(lua, 0, 1);
        lua_pushvalue(lua, -2);
        lua_setfield(lua, -2, "__index");
        if (metatable == &by_seat_metatable_) by_seat_ = lua_topointer(lua, -1);
        *metatable = keep_in_registry(lua);
    }
    push_kept(lua, list_metatable_);
    lua_setfield(lua, LUA_REGISTRYINDEX, list_metatable);
    lua_pushcclosure(lua, binding<read_card_list>, 1);
    make_metatable(lua, "list", binding<write_card_list>);
    set_function(lua, "__len", length_of_card_list);
    card_list_metatable_ = keep_in_registry(lua);

    lua_newtable(lua);
    set_methods(lua, "List");
    set_methods(lua, "Zone");
    lua_pushvalue(lua, -1);
    zone_methods_ = keep_in_registry(lua);
    lua_pushcclosure(lua, binding<read_zone>, 1);
    make_zone_metatable(lua);
    zone_metatable_ = keep_in_registry(lua);
    lua_newtable(lua);
    zones_ = keep_in_registry(lua);
}

void Objects::create_cards(lua_State* lua, const Catalogue& catalogue) {
    fields_ = empty_fields(catalogue);
    for (CardField& field : fields_) {
        field.interned_name = lua_pushstring(lua, field.name.c_str());
        keep_in_registry(lua);
    }
    lua_createtable(lua, 0, 1);
    set_function(lua, "__index", binding<read_missing_field>);
    const int face_metatable = lua_gettop(lua);
    first_card_ = static_cast<int>(lua_rawlen(lua, LUA_REGISTRYINDEX)) + 1;
    std::size_t made = 0;
    for (std::size_t face = 0; face < catalogue.faces.size(); ++face) {
        const Card& card = *catalogue.faces[face].card;
        lua_createtable(lua, 0, static_cast<int>(card.fields.size()) + 1);
        for (CardField& field : fields_) {
            const bool is_id = field.name == "id";
            if (catalogue.faces[face].is_of_die()) break;
            if (!is_id && card.value(field.name).is_nothing()) continue;
            is_id ? push_string(lua, card.id) : script::push_value(lua, card.value(field.name));
            fill_field(lua, field, made, card.count);
            lua_setfield(lua, -2, field.name.c_str());
        }
        lua_pushvalue(lua, face_metatable);
        lua_setmetatable(lua, -2);
        make_metatable(lua, "card", binding<refuse_write>);
        for (int copy = 0; copy < card.count; ++copy, ++made) {
            push_object(lua, Object::card, made);
            lua_pushvalue(lua, -2);
            lua_setmetatable(lua, -2);
            lua_rawseti(lua, LUA_REGISTRYINDEX, first_card_ + static_cast<int>(made));
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    for (CardField& field : fields_) spread_texts(field);
}

void Objects::create_players(lua_State* lua, int players) {
    first_player_ = static_cast<int>(lua_rawlen(lua, LUA_REGISTRYINDEX)) + 1;
    for (int seat = 0; seat < players; ++seat) {
        push_object(lua, Object::player, seat);
        lua_rawseti(lua, LUA_REGISTRYINDEX, first_player_ + seat);
    }
    for (int seat = 0; seat < players; ++seat) {
        push(lua, id<Seat>(seat));
        lua_newtable(lua);
        set_methods(lua, "Player");
        lua_pushinteger(lua, seat + 1);
        lua_setfield(lua, -2, "seat");
        push(lua, id<Seat>((seat + 1) % players));
        lua_setfield(lua, -2, "next");
        push(lua, id<Seat>((seat + players - 1) % players));
        lua_setfield(lua, -2, "previous");
        lua_newtable(lua);
        lua_setfield(lua, -2, "state");
        set_fallback(lua, binding<read_missing_of_player>);
        make_counting_metatable(lua, "player", binding<write_player>);
        lua_setmetatable(lua, -2);
        lua_pop(lua, 1);
    }
}

void Objects::create_game(lua_State* lua, const Catalogue& catalogue) {
    lua_newtable(lua);
    game_ = lua_topointer(lua, -1);
    set_methods(lua, "Game");
    push_players(lua, Seats::everyone());
    lua_pushvalue(lua, -1);
    players_ = keep_in_registry(lua);
    lua_setfield(lua, -2, "players");

    lua_newtable(lua);
    for (const Option& option : catalogue.game->options) {
        script::push_value(lua, option.for_players(catalogue.players));
        lua_setfield(lua, -2, option.name.c_str());
    }
    forbid_unknown(lua, "option");
    lua_setfield(lua, -2, "options");

    lua_newtable(lua);
    for (std::size_t box = 0; box < catalogue.game->decks.size(); ++box) {
        if (catalogue.game->decks[box].kind == ComponentKind::die) continue;
        push(lua, id<ZoneId>(box));
        lua_setfield(lua, -2, catalogue.zones[box].name.c_str());
    }
    forbid_unknown(lua, "component");
    lua_setfield(lua, -2, "box");

    lua_newtable(lua);
    for (std::size_t token = 0; token < catalogue.tokens.size(); ++token) {
        push_object(lua, Object::tokens, token);
        lua_newtable(lua);
        set_methods(lua, "Tokens");
        forbid_unknown(lua, "call of tokens");
        make_metatable(lua, "tokens", binding<refuse_write>);
        lua_setmetatable(lua, -2);
        lua_setfield(lua, -2, catalogue.tokens[token]->id.c_str());
    }
    forbid_unknown(lua, "token");
    lua_setfield(lua, -2, "tokens");

    lua_newtable(lua);
    forbid_unknown(lua, "shared zone");
    lua_pushvalue(lua, -1);
    shared_zones_ = keep_in_registry(lua);
    lua_setfield(lua, -2, "zones");
    lua_newtable(lua);
    lua_setfield(lua, -2, "state");
    for (const auto& [name, open] :
         {std::pair("counters", &open_counters), std::pair("teams", &open_teams),
          std::pair("dice", &open_dice), std::pair("boards", &open_boards)}) {
        open(lua);
        lua_setfield(lua, -2, name);
    }

    lua_pushcfunction(lua, binding<read_missing_of_game>);
    make_metatable(lua, "game", binding<refuse_write>);
    lua_setmetatable(lua, -2);
    // The registry keeps its address in use, whatever becomes of the global.
    lua_pushvalue(lua, -1);
    keep_in_registry(lua);
    lua_setglobal(lua, "game");
}

void Objects::push(lua_State* lua, ZoneId zone) const {
    const auto slot = static_cast<lua_Integer>(index(zone)) + 1;
    push_kept(lua, zones_);
    if (lua_rawgeti(lua, -1, slot) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_object(lua, Object::zone, index(zone));
        push_kept(lua, zone_metatable_);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, slot);
    }
    lua_replace(lua, -2);
}

void Objects::adopt(lua_State* lua, ZoneId space) const {
    push_kept(lua, zones_);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, static_cast<lua_Integer>(index(space)) + 1);
    lua_pop(lua, 1);
}

void Objects::declare(lua_State* lua, ZoneId zone) const {
    const Catalogue& catalogue = Engine::of(lua).catalogue();
    const ZoneSpec& spec = catalogue.spec(zone);
    const int top = lua_gettop(lua);
    if (spec.owner) {
        push(lua, *spec.owner);
        luaL_getmetafield(lua, -1, "__index");
    } else {
        push_kept(lua, shared_zones_);
    }
    push_string(lua, spec.name);
    if (lua_rawget(lua, -2) != LUA_TNIL) {
        script::fail(fmt::format("the name \"{}\" is taken already", spec.name),
                     "give this zone another");
    }
    lua_pop(lua, 1);
    push_string(lua, spec.name);
    push(lua, zone);

    // Lua finds a method in a table without calling out, but `zone[1]` must know its zone. So each
    // has a table of its own, kept small by holding only the methods that the script names.
    lua_newtable(lua);
    const auto set_if_named = [&](const Declaration& row) {
        const std::string& rules = Engine::of(lua).rules_text();
        const bool is_named = rules.find(fmt::format(":{}", row.name)) != std::string::npos;
        if (is_named) set_method(lua, row);
    };
    for (const char* owner : {"List", "Zone"}) for_each_member(owner, set_if_named);
    push_kept(lua, zone_methods_);
    lua_pushinteger(lua, static_cast<lua_Integer>(index(zone)));
    set_fallback(lua, binding<read_past_zone_methods>, 2);
    make_zone_metatable(lua);
    lua_setmetatable(lua, -2);
    lua_rawset(lua, -3);
    lua_settop(lua, top);
}

CardList& Objects::push_card_list(lua_State* lua, std::size_t room) const {
    auto* list = new (lua_newuserdatauv(lua, sizeof(CardList) + room * sizeof(CardId), 1)) CardList{
        {static_cast<std::uint32_t>(Object::card_list), Engine::of(lua).next_list_number()}};
    push_kept(lua, card_list_metatable_);
    lua_setmetatable(lua, -2);
    return *list;
}

CardList& Objects::push_card_list(lua_State* lua, std::span<const CardId> cards,
                                  std::size_t room) const {
    CardList& list = push_card_list(lua, room);
    list.size = static_cast<std::uint32_t>(cards.size());
    std::ranges::copy(cards, list.cards());
    return list;
}

void Objects::push_players(lua_State* lua, Seats seats, Seat first) const {
    const int players = Engine::of(lua).players();
    push_list(lua, players);
    for (int turn = 0, count = 0; turn < players; ++turn) {
        const auto seat = id<Seat>((static_cast<int>(first) + turn) % players);
        if (!seats.has(seat)) continue;
        push(lua, seat);
        lua_rawseti(lua, -2, ++count);
    }
}

void Objects::push_list(lua_State* lua, std::size_t room) const {
    lua_createtable(lua, static_cast<int>(room), 0);
    push_kept(lua, list_metatable_);
    lua_setmetatable(lua, -2);
}

void Objects::push_list_by_seat(lua_State* lua, int players) const {
    lua_createtable(lua, players, 0);
    push_kept(lua, by_seat_metatable_);
    lua_setmetatable(lua, -2);
}

bool Objects::is_by_seat(lua_State* lua, int table) const {
    if (lua_getmetatable(lua, table) == 0) return false;
    const bool is = lua_topointer(lua, -1) == by_seat_;
    lua_pop(lua, 1);
    return is;
}

void Objects::expect_all_players(lua_State* lua, const char* call) const {
    push_kept(lua, players_);
    if (static_cast<int>(lua_rawlen(lua, -1)) != Engine::of(lua).players()) {
        script::fail(fmt::format("game.players has been changed, but {} counts every seat", call),
                     "keep those who are still in a list of your own, game:list(game.players), and "
                     "name them with players = ... or winners = ...");
    }
    lua_pop(lua, 1);
}

const CardField& Objects::field(lua_State* lua, int name) const {
    const std::string_view wanted = script::string_at(lua, name);
    for (const CardField& field : fields_) {
        if (field.interned_name == wanted.data()) return field;
    }
    std::vector<std::string> known;
    for (const CardField& field : fields_) {
        if (field.name == wanted) return field;
        known.push_back(field.name);
    }
    script::fail(fmt::format("no card has a field named \"{}\"", wanted), suggest(wanted, known));
}

} // namespace playproof::rules
