#include "rules/binding/counters.hpp"

#include "base/text.hpp"
#include "rules/binding/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

constexpr int counter_settings = 3;
constexpr std::size_t most_counters = 10'000, longest_counter_name = 100;
constexpr const char* shared_counters = "counters"; ///< in the registry

constexpr Declaration counter_options[] = {
    {"CounterOptions.start?: integer|boolean",
     "Its value as each game begins; by default 0. `true` or `false` makes it a flag."},
    {"CounterOptions.min?: integer", "The lowest number on its track."},
    {"CounterOptions.max?: integer", "The highest number on its track."},
    {"CounterOptions.seen_by?: \"owner\"|\"others\"|Viewers",
     "`\"all\"` (the default), `\"nobody\"`, `\"owner\"`, `\"others\"`, a player or a list of "
     "players."},
};

Seats counter_viewers(lua_State* lua, std::optional<Seat> owner) {
    if (!push_setting(lua, counter_settings, "seen_by")) return Seats::everyone();
    const std::string_view word = word_at(lua, -1);
    if (word == "owner" || word == "others") {
        if (!owner) {
            script::fail(fmt::format("seen_by is \"{}\", but a shared counter has no owner", word),
                         "declare it with game:counter_each, to give each player one");
        }
        return word == "owner" ? Seats(*owner) : ~Seats(*owner);
    }
    if (lua_isfunction(lua, -1) || (!word.empty() && word != "all" && word != "nobody")) {
        fail_argument(lua, -1, "seen_by", R"("all", "nobody", "owner", "others" or players)");
    }
    return viewers_at(lua, -1, "seen_by");
}

std::optional<std::int64_t> counter_setting(lua_State* lua, const char* name) {
    if (!push_setting(lua, counter_settings, name)) return std::nullopt;
    int is_whole = 0;
    const lua_Integer value = lua_tointegerx(lua, -1, &is_whole);
    if (is_whole == 0 || lua_type(lua, -1) != LUA_TNUMBER) {
        fail_argument(lua, -1, fmt::format("a counter's {}", name), "a whole number");
    }
    if (value > largest_counter || value < -largest_counter) {
        fail_argument(lua, -1, fmt::format("a counter's {}", name),
                      "a number within " + thousands(largest_counter) + " of 0");
    }
    return value;
}

void expect_sound_bounds(const CounterSpec& spec) {
    if (spec.is_flag && (spec.min || spec.max)) {
        script::fail(fmt::format("\"{}\" is a flag, so it can have no min or max", spec.name),
                     "leave those out, or start it at a number");
    }
    if (spec.min && spec.max && *spec.min > *spec.max) {
        script::fail(fmt::format("the min of \"{}\", {}, is above its max, {}", spec.name,
                                 *spec.min, *spec.max),
                     "swap them");
    }
    if (spec.holds(spec.start)) return;
    const bool is_high = spec.max && spec.start > *spec.max;
    script::fail(fmt::format("\"{}\" starts at {}, but its {} is {}", spec.name, spec.start,
                             is_high ? "max" : "min", is_high ? *spec.max : *spec.min),
                 "give it a start that is on its track");
}

void declare_counter(lua_State* lua, const char* call, std::optional<Seat> owner) {
    Engine& engine = top_level_of(lua, call);
    const std::string_view name = text_at(lua, 2, call, "a name");
    if (name.empty() || name.size() > longest_counter_name) {
        fail_argument(lua, 2, call, "a name of 1 to 100 bytes");
    }
    if (engine.catalogue().counters.size() >= most_counters) {
        script::fail("no more counters can be declared",
                     "declare at most 10,000, counting one for each player");
    }
    lua_settop(lua, counter_settings);
    if (lua_type(lua, counter_settings) == LUA_TNUMBER || lua_isboolean(lua, counter_settings)) {
        script::fail(
            fmt::format("{} needs settings, but was given {}", call,
                        describe(lua, counter_settings)),
            fmt::format("write {{ start = {} }}", script::push_text(lua, counter_settings)));
    }
    const bool is_flag = has_settings(lua, counter_settings, call, counter_options) &&
                         lua_getfield(lua, counter_settings, "start") == LUA_TBOOLEAN;
    const std::int64_t start =
        is_flag ? lua_toboolean(lua, -1) : counter_setting(lua, "start").value_or(0);
    const std::optional<std::int64_t> min = counter_setting(lua, "min");
    const std::optional<std::int64_t> max = counter_setting(lua, "max");
    const Seats seen_by = counter_viewers(lua, owner);
    const CounterId counter =
        engine.add_counter({std::string(name), owner, is_flag, start, min, max, seen_by,
                            script::current_line(lua).second, engine.here(lua)});
    expect_sound_bounds(engine.catalogue().counters.back());
    if (owner) {
        engine.objects().push(lua, *owner);
    } else {
        lua_getfield(lua, LUA_REGISTRYINDEX, shared_counters);
    }
    attach_counter(lua, counter);
}

int game_counter(lua_State* lua) {
    declare_counter(lua, "counter", std::nullopt);
    return 0;
}

int game_counter_each(lua_State* lua) {
    for (int seat = 0; seat < Engine::of(lua).players(); ++seat) {
        declare_counter(lua, "counter_each", id<Seat>(seat));
    }
    return 0;
}

int miss_shared_counter(lua_State* lua) {
    const std::string_view name = script::push_text(lua, 2);
    const Catalogue& catalogue = Engine::of(lua).catalogue();
    std::string hint = fmt::format("declare it at the top level, with game:counter(\"{}\")", name);
    if (std::ranges::count(counter_names(catalogue, true), name) > 0) {
        hint = fmt::format("each player has their own, as p.{}", name);
    } else if (const auto close = nearest(name, counter_names(catalogue, false))) {
        hint = fmt::format("did you mean \"{}\"?", *close);
    }
    script::fail(fmt::format("there is no shared counter named \"{:.100}\"", name), hint);
}

int write_shared_counter(lua_State* lua) {
    return assign_counter(lua) ? 0 : miss_shared_counter(lua);
}

int pairs_of_counters(lua_State* lua) {
    lua_pushcfunction(lua, binding<script::next_in_order>);
    luaL_getmetafield(lua, 1, "__index");
    return 2;
}

constexpr Declaration counter_rows[] = {
    {"Game:counter(name: string, options?: CounterOptions)", binding<game_counter>,
     "Declares a shared counter. Only at the top level."},
    {"Game:counter_each(name: string, options?: CounterOptions)", binding<game_counter_each>,
     "Declares a counter for each player, which is read and assigned as `p.NAME`. Only at the top "
     "level."},
    {"Game.counters: table<string, any>", "A shared counter, to read or to assign."},
};

} // namespace

void open_counters(lua_State* lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    script::set_fallback(lua, binding<miss_shared_counter>);
    make_counting_metatable(lua, "counters", binding<write_shared_counter>);
    script::set_function(lua, "__pairs", pairs_of_counters);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, shared_counters);
}

Topic counter_topic() { return {"counters", counter_rows, {counter_options}}; }

} // namespace playproof::rules
