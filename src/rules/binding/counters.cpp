#include "rules/binding/counters.hpp"

#include "base/text.hpp"
#include "rules/binding/arguments.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::rules {
namespace {

/// The upvalues of `__newindex`: two tables by name.
constexpr int counter_values = 1, counter_ids = 2;
constexpr int name_at = 2, value_at = 3;

void push_counter(lua_State* lua, const CounterSpec& spec, std::int64_t value) {
    spec.is_flag ? lua_pushboolean(lua, value != 0 ? 1 : 0) : lua_pushinteger(lua, value);
}

[[noreturn]] void fail_to_count(lua_State* lua, int at, std::string_view name, bool is_flag) {
    const bool is_number = lua_type(lua, at) == LUA_TNUMBER;
    std::string wanted = is_flag ? "true or false" : "a whole number";
    std::string hint = "keep anything else in p.state or game.state";
    if (lua_isnil(lua, at)) {
        hint = fmt::format("nil means that there is no value; give it a default, as in (... or {})",
                           is_flag ? "false" : "0");
    } else if (is_flag) {
        hint = is_number ? "its start makes it a flag; to count with it, start it at a number"
                         : "turn the value into a question, as in (card ~= nil)";
    } else if (lua_isboolean(lua, at)) {
        hint = "to make it a flag, declare it with { start = false }";
    } else if (is_number && std::abs(lua_tonumber(lua, at)) <= largest_counter) {
        hint = "say how it is rounded: a // b rounds down, and math.ceil(a / b) up";
    } else if (is_number) {
        wanted += " up to " + thousands(largest_counter);
        hint = "look for a loop that keeps changing it, or a division by 0";
    } else if (handle_at(lua, at).kind == Object::zone) {
        hint = "to say where a player is, move a pawn there with space:add(pawn)";
    }
    script::fail(fmt::format("the counter \"{}\" holds {}, but was given {}", name, wanted,
                             describe(lua, at)),
                 hint);
}

[[gnu::noinline]] void report_off_the_track(lua_State* lua, const CounterSpec& spec,
                                            std::int64_t value) {
    const auto describe_fault = [&](Fault& fault) {
        const bool is_high = spec.max && value > *spec.max;
        const char* const bound = is_high ? "max" : "min";
        fault.message = fmt::format("{}\"{}\" {} {}, but its {} is {}",
                                    spec.owner ? seat_label(*spec.owner) + "'s " : "", spec.name,
                                    is_high ? "reaches" : "falls to", thousands(value), bound,
                                    thousands(is_high ? *spec.max : *spec.min));
        fault.hint = fmt::format("{} its {}, or say what happens there, e.g. with math.{}",
                                 is_high ? "raise" : "lower", bound, is_high ? "min" : "max");
    };
    Engine::of(lua).report(lua, Code::off_the_track, describe_fault, {}, spec.name);
}

/// False, and `known` is left alone, if the key of an assignment names no counter.
[[gnu::noinline]] bool look_up_counter(lua_State* lua, KnownCounter& known) {
    lua_pushvalue(lua, name_at);
    const bool is_counter = lua_rawget(lua, lua_upvalueindex(counter_ids)) == LUA_TNUMBER;
    if (is_counter) {
        const bool is_interned = lua_rawlen(lua, name_at) <= longest_interned;
        known = {is_interned ? Slot::at(lua, 1).address() : nullptr,
                 Slot::at(lua, name_at).address(), id<CounterId>(lua_tointeger(lua, -1))};
    }
    lua_pop(lua, 1);
    return is_counter;
}

} // namespace

void make_counting_metatable(lua_State* lua, const char* name, lua_CFunction write) {
    make_metatable(lua, name, write);
    lua_getfield(lua, -1, "__index");
    lua_newtable(lua);
    script::set_function(lua, "__newindex", write, 2);
}

void attach_counter(lua_State* lua, CounterId counter) {
    const CounterSpec& spec = Engine::of(lua).catalogue().counters[index(counter)];
    const int top = lua_gettop(lua), write = top + 1, values = top + 2, ids = top + 3;
    luaL_getmetafield(lua, top, "__newindex");
    lua_getupvalue(lua, write, counter_values);
    lua_getupvalue(lua, write, counter_ids);
    script::push_string(lua, spec.name);
    if (lua_rawget(lua, values) != LUA_TNIL) {
        script::fail(fmt::format("the name \"{}\" is taken already", spec.name),
                     "give this counter another");
    }
    script::push_string(lua, spec.name);
    push_counter(lua, spec, spec.start);
    lua_rawset(lua, values);
    script::push_string(lua, spec.name);
    lua_pushinteger(lua, static_cast<lua_Integer>(index(counter)));
    lua_rawset(lua, ids);
    lua_settop(lua, top);
}

std::int64_t counter_value_at(lua_State* lua, int at, std::string_view name, bool is_flag) {
    const int type = lua_type(lua, at);
    if (is_flag && type == LUA_TBOOLEAN) return lua_toboolean(lua, at);
    int is_whole = 0;
    const lua_Integer value = lua_tointegerx(lua, at, &is_whole);
    if (is_flag || type != LUA_TNUMBER || is_whole == 0 || value > largest_counter ||
        value < -largest_counter) {
        fail_to_count(lua, at, name, is_flag);
    }
    return value;
}

bool assign_counter(lua_State* lua) {
    Engine& engine = Engine::of(lua);
    const void* const object = Slot::at(lua, 1).address();
    const void* const name = Slot::at(lua, name_at).address();
    KnownCounter& known = engine.known_counter(object, name);
    if ((known.object != object || known.name != name) && !look_up_counter(lua, known))
        return false;
    const CounterId counter = known.counter;
    const CounterSpec& spec = engine.catalogue().counters[index(counter)];
    const bool is_plain = !spec.is_flag && Slot::at(lua, value_at).is_integer();
    std::int64_t value = is_plain ? Slot::at(lua, value_at).integer() : 0;
    if (!is_plain || value > largest_counter || value < -largest_counter) {
        value = counter_value_at(lua, value_at, spec.name, spec.is_flag);
        lua_pop(lua, 1);
        push_counter(lua, spec, value);
    }
    if (value == engine.table().counters[index(counter)]) return true;
    lua_rawset(lua, lua_upvalueindex(counter_values));
    if (engine.set_counter(counter, value)) report_off_the_track(lua, spec, value);
    return true;
}

std::vector<std::string> counter_names(const Catalogue& catalogue, bool owned) {
    std::vector<std::string> names;
    for (const CounterSpec& counter : catalogue.counters) {
        if (owned ? counter.owner == Seat{} : !counter.owner) names.push_back(counter.name);
    }
    return names;
}

} // namespace playproof::rules
