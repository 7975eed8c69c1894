#include "script/expressions.hpp"

#include "script/chunk.hpp"
#include "script/explain.hpp"
#include "script/library.hpp"
#include "script/values.hpp"

#include <glib.h>

#include <algorithm>
#include <map>

namespace playproof::script {
namespace {

constexpr std::int64_t expression_instructions = 1'000'000;

/// Lua's own `upper` and `lower` know only English letters, and these texts are printed.
template <auto in_unicode, auto in_ascii>
int change_case(lua_State* lua) {
    std::size_t size = 0;
    const char* text = luaL_checklstring(lua, 1, &size);
    const auto length = static_cast<gssize>(size);
    // A pattern may hand over part of a letter.
    const bool is_whole = g_utf8_validate(text, length, nullptr);
    // Lua may jump out when it allocates, so its room comes first. No letter more than trebles.
    luaL_Buffer buffer;
    char* room = luaL_buffinitsize(lua, &buffer, 3 * size + 1);
    gchar* changed = (is_whole ? in_unicode : in_ascii)(text, length);
    const std::size_t written = std::min(g_strlcpy(room, changed, 3 * size + 1), 3 * size);
    g_free(changed);
    luaL_pushresultsize(&buffer, written);
    return 1;
}

} // namespace

class Expressions::Machine {
public:
    Machine() : sandbox_(expression_instructions, this), thread_(sandbox_.new_thread()) {
        lua_getglobal(thread_, LUA_STRLIBNAME);
        set_function(thread_, "upper", binding<change_case<g_utf8_strup, g_ascii_strup>>);
        set_function(thread_, "lower", binding<change_case<g_utf8_strdown, g_ascii_strdown>>);
        lua_pop(thread_, 1);
        lua_newtable(thread_);
        set_fallback(thread_, binding<read_name>);
        names_ = luaL_ref(thread_, LUA_REGISTRYINDEX);
        sandbox_.save(fresh_);
    }

    const Chunk& compiled(std::string_view expression) {
        auto found = chunks_.find(expression);
        if (found == chunks_.end()) {
            const std::string text(expression);
            found = chunks_.emplace(text, compile("return " + text, "expression")).first;
        }
        return found->second;
    }

    Evaluated evaluate(const Chunk& chunk, const Lookup& lookup) {
        chunk_ = &chunk;
        lookup_ = &lookup;
        // Starting afresh keeps one expression from leaving anything behind for the next.
        sandbox_.restore(fresh_);
        const Halt halt = sandbox_.run(thread_, binding<run>, true);
        const std::int64_t instructions = sandbox_.meter().instructions;
        if (halt == Halt::returned) return {std::move(value_), {}, {}, instructions};
        Mistake mistake = sandbox_.mistake(thread_);
        return {{}, std::move(mistake.message), std::move(mistake.hint), instructions};
    }

    void define(std::string name, Function function) {
        functions_[std::move(name)] = std::move(function);
    }

private:
    static Machine& of(lua_State* lua) { return *static_cast<Machine*>(Sandbox::of(lua).host()); }

    static int run(lua_State* lua) {
        Machine& self = of(lua);
        push_chunk(lua, *self.chunk_);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, self.names_);
        lua_setupvalue(lua, -2, 1);
        lua_call(lua, 0, 1);
        self.value_ = to_value(lua, -1);
        return 0;
    }

    static int read_name(lua_State* lua) {
        Machine& self = of(lua);
        const char* name = luaL_checkstring(lua, 2);
        self.found_ = (*self.lookup_)(name);
        if (self.found_) {
            push_value(lua, *self.found_);
        } else if (const auto own = self.functions_.find(name); own != self.functions_.end()) {
            lua_pushlightuserdata(lua, &own->second);
            lua_pushcclosure(lua, binding<call_function>, 1);
        } else if (lua_getglobal(lua, name) == LUA_TNIL) {
            throw explain_unknown_name(name, {});
        }
        return 1;
    }

    static int call_function(lua_State* lua) {
        Machine& self = of(lua);
        self.arguments_.clear();
        for (int at = 1; at <= lua_gettop(lua); ++at) self.arguments_.push_back(to_value(lua, at));
        self.found_ =
            (*static_cast<Function*>(lua_touserdata(lua, lua_upvalueindex(1))))(self.arguments_);
        push_value(lua, *self.found_);
        return 1;
    }

    Sandbox sandbox_;
    lua_State* thread_;
    int names_ = LUA_NOREF;
    Sandbox::Image fresh_;
    std::map<std::string, Chunk, std::less<>> chunks_;
    std::map<std::string, Function, std::less<>> functions_;
    Value::List arguments_;
    const Chunk* chunk_ = nullptr;
    const Lookup* lookup_ = nullptr;
    std::optional<Value> found_;
    Value value_;
};

Expressions::Expressions() : machine_(std::make_unique<Machine>()) {}
Expressions::~Expressions() = default;

void Expressions::define(std::string name, Function function) {
    machine_->define(std::move(name), std::move(function));
}

Evaluated Expressions::evaluate(std::string_view expression, const Lookup& lookup) {
    const Chunk& chunk = machine_->compiled(expression);
    if (chunk.mistake) return {{}, chunk.mistake->message, chunk.mistake->hint};
    return machine_->evaluate(chunk, lookup);
}

Evaluated Expressions::names_in(std::string_view expression) {
    const Chunk& chunk = machine_->compiled(expression);
    if (chunk.mistake) return {{}, chunk.mistake->message, chunk.mistake->hint};
    return {Value::List(chunk.globals_read.begin(), chunk.globals_read.end())};
}

bool Expressions::is_built_in(std::string_view name) { return is_library_global(name); }

} // namespace playproof::script
