#include "rules/scenario_cards.hpp"

#include "base/text.hpp"
#include "rules/binding/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

constexpr const char* ways_to_name_a_card =
    "a card, its name, or fields such as { kind = \"food\" }";

bool is_named(const CardFace& face, std::string_view name) {
    return face.label == name || face.card->title() == name || face.card->id == name;
}

/// Whether the card is one that the value at `which` asks for. It may run script.
bool is_wanted(lua_State* lua, const Engine& engine, int which, CardId card) {
    if (engine.catalogue().face(card).is_of_die()) return false;
    if (lua_type(lua, which) == LUA_TSTRING) {
        return is_named(engine.catalogue().face(card), script::string_at(lua, which));
    }
    const int top = lua_gettop(lua);
    engine.objects().push(lua, card);
    bool wanted = true;
    if (lua_isfunction(lua, which)) {
        lua_pushvalue(lua, which);
        lua_insert(lua, -2);
        lua_call(lua, 1, 1);
        wanted = lua_toboolean(lua, -1) != 0;
    } else {
        for (lua_pushnil(lua); lua_next(lua, which) != 0; lua_pop(lua, 2)) {
            lua_pushvalue(lua, -2);
            if (word_at(lua, -1) == "count") continue;
            lua_gettable(lua, top + 1);
            wanted = wanted && lua_rawequal(lua, -1, -2) != 0;
        }
    }
    lua_settop(lua, top);
    return wanted;
}

void expect_description(lua_State* lua, int which, const char* call) {
    const bool is_fields = lua_istable(lua, which) && lua_rawlen(lua, which) == 0;
    if (!is_fields && !lua_isfunction(lua, which) && lua_type(lua, which) != LUA_TSTRING) {
        fail_argument(lua, which, call, ways_to_name_a_card);
    }
}

/// The first from `from` on; past the last card if there is none.
std::size_t next_wanted(lua_State* lua, const Engine& engine, int which, std::size_t from,
                        bool in_box) {
    for (; from < engine.catalogue().cards.size(); ++from) {
        const auto card = id<CardId>(from);
        if (in_box && !engine.is_box(engine.table().zone_of(card))) continue;
        if (is_wanted(lua, engine, which, card)) break;
    }
    return from;
}

/// What follows "no card", such as `has { kind = "food" }`.
std::string wanted_text(lua_State* lua, int which) {
    if (lua_isfunction(lua, which)) return "passes this test";
    if (!lua_istable(lua, which)) return fmt::format("is named \"{:.80}\"", word_at(lua, which));
    const Value given = script::to_value(lua, which);
    Value::Map fields = given.is_map() ? given.map() : Value::Map{};
    std::erase_if(fields, [](const Value::Entry& entry) { return entry.key == "count"; });
    return "has " + Value(fields).to_toml();
}

[[noreturn]] void fail_without_card(lua_State* lua, const Catalogue& catalogue, int which) {
    if (lua_type(lua, which) == LUA_TSTRING) {
        if (auto missing = missing_card(catalogue, word_at(lua, which))) throw std::move(*missing);
    }
    const Value fields = lua_istable(lua, which) ? script::to_value(lua, which) : Value();
    for (const auto& [field, value] : fields.is_map() ? fields.map() : Value::Map{}) {
        if (field == "count") continue;
        if (auto missing = missing_value(catalogue, field, value)) throw std::move(*missing);
    }
    script::fail("no card " + wanted_text(lua, which), "ask for less, or add such a card");
}

void move_to_first_argument(lua_State* lua, int card) {
    lua_getfield(lua, 1, "add");
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, card);
    lua_call(lua, 2, 0);
}

/// Pushes the cards.
void put_wanted(lua_State* lua, const Engine& engine, int which) {
    expect_description(lua, which, "put");
    std::int64_t count = 1;
    if (push_setting(lua, which, "count")) {
        count = whole_at(lua, -1, "count");
        lua_pop(lua, 1);
    }
    const std::size_t none = engine.catalogue().cards.size();
    std::size_t card = 0;
    for (std::int64_t done = 0; done < count; ++done, ++card) {
        luaL_checkstack(lua, LUA_MINSTACK, nullptr);
        card = next_wanted(lua, engine, which, card, true);
        if (card == none && next_wanted(lua, engine, which, 0, false) == none) {
            fail_without_card(lua, engine.catalogue(), which);
        }
        if (card == none) {
            script::fail(
                fmt::format("no card that is still in the box {}", wanted_text(lua, which)),
                "ask for fewer, or move one from elsewhere with zone:add");
        }
        engine.objects().push(lua, id<CardId>(card));
        move_to_first_argument(lua, lua_gettop(lua));
    }
}

std::string hint_among(std::string_view word, const std::vector<std::string>& known) {
    if (nearest(word, known) || known.size() < 8) return suggest(word, known);
    return "if a card was renamed, ask for it by its other fields, as in put(zone, { cost = 2 })";
}

} // namespace

int put_cards(lua_State* lua) {
    const Engine& engine = Engine::of(lua);
    zone_at(lua, 1, "put");
    engine.expect_game("put");
    const int given = lua_gettop(lua);
    if (given < 2) fail_argument(lua, 2, "put", ways_to_name_a_card);
    for (int which = 2; which <= given; ++which) {
        luaL_checkstack(lua, LUA_MINSTACK, nullptr);
        if (handle_at(lua, which).kind == Object::card) {
            lua_pushvalue(lua, which);
            move_to_first_argument(lua, which);
        } else {
            put_wanted(lua, engine, which);
        }
    }
    return lua_gettop(lua) - given;
}

int find_card(lua_State* lua) {
    const Engine& engine = Engine::of(lua);
    expect_description(lua, 1, "find_card");
    if (lua_gettop(lua) > 1) {
        script::fail("find_card takes one value", "give fields in a table: { kind = \"food\" }");
    }
    const std::size_t card = next_wanted(lua, engine, 1, 0, false);
    if (card == engine.catalogue().cards.size()) fail_without_card(lua, engine.catalogue(), 1);
    engine.objects().push(lua, id<CardId>(card));
    return 1;
}

bool has_fields(const Fields& fields, std::string_view id, const Value::Map& wanted) {
    return std::ranges::all_of(wanted, [&](const Value::Entry& entry) {
        if (entry.key == "id") return entry.value == Value(id);
        const Field* field = find_field(fields, entry.key);
        return field && field->value == entry.value;
    });
}

std::optional<Mistake> missing_value(const Catalogue& catalogue, std::string_view field,
                                     const Value& value) {
    std::set<std::string> known;
    for (const CardFace& face : catalogue.faces) {
        const Value own = field == "id" ? Value(face.card->id) : face.card->value(field);
        if (own == value) return std::nullopt;
        if (!own.is_nothing()) known.insert(own.to_text());
    }
    const std::string text = value.to_text();
    return Mistake{fmt::format("no card has the {} {:.80}", field, value.to_toml()),
                   known.contains(text) ? "a number in quotes is a text, which equals no number"
                                        : hint_among(text, {known.begin(), known.end()})};
}

std::optional<Mistake> missing_card(const Catalogue& catalogue, std::string_view name) {
    std::vector<std::string> known;
    for (const CardFace& face : catalogue.faces) {
        if (is_named(face, name)) return std::nullopt;
        known.push_back(face.label);
    }
    return Mistake{fmt::format("no card is named \"{:.80}\"", name), hint_among(name, known)};
}

} // namespace playproof::rules
