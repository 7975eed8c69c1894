#include "rules/binding/options.hpp"

#include "base/text.hpp"
#include "rules/binding/arguments.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace playproof::rules {
namespace {

/// Tables nested deeper than this in an option are left out of its label.
constexpr int deepest_option = 3;
constexpr std::size_t most_parts = 64;
/// Of all the options of a decision together. Past its share, an option's label is cut short.
constexpr std::size_t most_parts_in_all = 1'000'000;

void read_parts(lua_State* lua, int at, std::string_view key, int depth, std::size_t first,
                std::vector<OptionPart>& parts);

/// Empty for any table but a team.
std::string_view name_of_team(lua_State* lua, int table) {
    if (Engine::of(lua).result().teams.empty() ||
        luaL_getmetafield(lua, table, "team") == LUA_TNIL) {
        return {};
    }
    const std::string_view name =
        lua_type(lua, -1) == LUA_TSTRING ? script::string_at(lua, -1) : "";
    lua_pop(lua, 1);
    return name;
}

/// Numbered entries in order, then named ones by name.
void read_entries(lua_State* lua, int table, std::string_view key, int depth, std::size_t first,
                  std::vector<OptionPart>& parts) {
    if (depth == deepest_option) return;
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    script::push_sorted_keys(lua, table);
    for (lua_Integer entry = 1; lua_rawgeti(lua, -1, entry) != LUA_TNIL; ++entry) {
        const bool named = lua_type(lua, -1) == LUA_TSTRING;
        const std::string_view name = named ? script::string_at(lua, -1) : key;
        lua_rawget(lua, table);
        if (parts.size() - first < most_parts) {
            read_parts(lua, lua_gettop(lua), name, depth + 1, first, parts);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
}

void read_parts(lua_State* lua, int at, std::string_view key, int depth, std::size_t first,
                std::vector<OptionPart>& parts) {
    using Kind = OptionPart::Kind;
    switch (lua_type(lua, at)) {
    case LUA_TSTRING: return parts.push_back({Kind::text, 0, 0, script::string_at(lua, at), key});
    case LUA_TNUMBER: return parts.push_back({Kind::number, 0, lua_tonumber(lua, at), {}, key});
    case LUA_TBOOLEAN:
        return parts.push_back({Kind::flag, lua_toboolean(lua, at) != 0 ? 1U : 0U, 0, {}, key});
    case LUA_TTABLE:
        if (const std::string_view team = name_of_team(lua, at); !team.empty()) {
            return parts.push_back({Kind::text, 0, 0, team, key});
        }
        return read_entries(lua, lua_absindex(lua, at), key, depth, first, parts);
    case LUA_TUSERDATA: break;
    default: return;
    }
    const Handle object = handle_at(lua, at);
    if (object.kind == Object::card) return parts.push_back({Kind::card, object.id, 0, {}, key});
    if (object.kind == Object::zone) return parts.push_back({Kind::zone, object.id, 0, {}, key});
    if (object.kind == Object::player)
        return parts.push_back({Kind::player, object.id, 0, {}, key});
    if (object.kind == Object::tokens) {
        const std::string& name = Engine::of(lua).catalogue().tokens[object.id]->name;
        return parts.push_back({Kind::text, 0, 0, name, key});
    }
    if (object.kind == Object::die) {
        return parts.push_back(
            {Kind::text, 0, 0, Engine::of(lua).catalogue().dice[object.id].name, key});
    }
    if (object.kind == Object::face) {
        const DieFace& face = face_at(lua, at, Engine::of(lua).catalogue());
        return parts.push_back({Kind::face, face.design, 0, face.label, key});
    }
    const ItemList list(lua, at, "an option");
    if (!list.are_cards()) return read_parts(lua, at, key, depth, first, parts);
    for (const CardId card : list.cards()) {
        parts.push_back({Kind::card, static_cast<std::uint32_t>(card), 0, {}, key});
    }
}

/// For that many options of one part each.
inline OptionPart* make_room(Options& options, std::size_t count) {
    options.parts.resize(count);
    options.ends.clear();
    return options.parts.data();
}

void overwrite(OptionPart& part, OptionPart::Kind kind, std::size_t number, std::string_view text) {
    part.kind = kind;
    part.id = static_cast<std::uint32_t>(number);
    part.text = text;
    part.key = {};
}

} // namespace

void expect_few_options(std::size_t count) {
    if (count <= most_options) return;
    throw Mistake{.message = fmt::format("there are {} options to choose from, and the limit is {}",
                                         thousands(static_cast<std::int64_t>(count)),
                                         thousands(most_options)),
                  .hint = "ask in several steps, such as first the card and then its place",
                  .costly = true};
}

void read_options(lua_State* lua, const ItemList& items, Options& options) {
    expect_few_options(items.size());
    options.may_hold_cards = true;
    if (items.are_cards()) {
        OptionPart* part = make_room(options, items.size());
        for (const CardId card : items.cards()) {
            overwrite(*part++, OptionPart::Kind::card, index(card), {});
        }
        return;
    }
    options.parts.clear();
    options.ends.clear();
    for (std::size_t item = 0; item < items.size(); ++item) {
        items.push(item);
        const std::size_t first = options.parts.size();
        read_parts(lua, -1, {}, 0, first, options.parts);
        options.parts.resize(
            std::min(options.parts.size(), first + most_parts_in_all / items.size()));
        if (lua_isfunction(lua, -1)) {
            options.parts.push_back(
                {OptionPart::Kind::number, 0, static_cast<double>(item + 1), {}, "option"});
        }
        lua_pop(lua, 1);
        options.ends.push_back(static_cast<std::uint32_t>(options.parts.size()));
    }
}

bool read_words(lua_State* lua, int table, Options& options) {
    const std::span<const Slot> words = words_at(lua, table);
    if (words.empty()) return false;
    OptionPart* part = make_room(options, words.size());
    options.may_hold_cards = false;
    for (const Slot& word : words) {
        word.push(lua);
        overwrite(*part++, OptionPart::Kind::text, 0, script::string_at(lua, -1));
        lua_pop(lua, 1);
    }
    return true;
}

std::size_t pick_among(lua_State* lua, ItemList& items, Seats seen_by) {
    Engine& engine = Engine::of(lua);
    expect_few_options(items.size());
    Options& options = engine.option_buffer();
    if (engine.observers().chance || engine.is_watched()) read_options(lua, items, options);
    return engine.pick(items.size(), options, seen_by);
}

} // namespace playproof::rules
