#include "script/chunk.hpp"

#include "script/explain.hpp"
#include "script/values.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace playproof::script {
namespace {

static_assert(LUA_VERSION_NUM == 504, "DumpReader knows the format of Lua 5.4");

/// Reads what `lua_dump` wrote. Lua's API cannot list the lines or globals of a function that
/// has not been made yet.
class DumpReader {
public:
    explicit DumpReader(Chunk& chunk) : chunk_(chunk), rest_(chunk.code) {}

    void read() {
        bytes(16 + sizeof(lua_Integer) + sizeof(lua_Number));
        function();
    }

private:
    enum Opcode : std::uint8_t {
        get_global = 11,
        set_global = 15,
        first_metamethod = 46,
        last_metamethod = 48,
        close = 54,
        jump = 56,
        first_preamble = 81,
    };

    std::string_view bytes(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::size_t number() {
        std::size_t value = 0;
        for (unsigned byte = 0; (byte & 0x80U) == 0;) {
            byte = static_cast<unsigned char>(bytes(1).at(0));
            value = (value << 7U) | (byte & 0x7FU);
        }
        return value;
    }

    std::string_view text() { return bytes(std::max<std::size_t>(number(), 1) - 1); }

    std::vector<std::string_view> constants() {
        std::vector<std::string_view> texts(number());
        for (std::string_view& constant : texts) {
            const int type = bytes(1).at(0) % 16;
            if (type == LUA_TNUMBER) bytes(sizeof(lua_Number));
            if (type == LUA_TSTRING) constant = text();
        }
        return texts;
    }

    std::vector<int> lines(int line) {
        const std::string_view steps = bytes(number());
        std::map<std::size_t, int> absolute;
        for (std::size_t count = number(); count > 0; --count) {
            const std::size_t at = number();
            absolute[at] = static_cast<int>(number());
        }
        std::vector<int> all;
        for (const char step : steps) {
            const auto given = absolute.find(all.size());
            line = given == absolute.end() ? line + static_cast<std::int8_t>(step) : given->second;
            all.push_back(line);
        }
        return all;
    }

    void function() {
        text();
        const int first_line = static_cast<int>(number());
        number();
        bytes(3);
        const std::string_view code = bytes(number() * sizeof(std::uint32_t));
        const std::vector<std::string_view> texts = constants();
        bytes(number() * 3);
        for (std::size_t count = number(); count > 0; --count) function();
        const std::vector<int> line_of = lines(first_line);
        for (std::size_t count = number(); count > 0; --count) {
            chunk_.locals.emplace(text());
            number();
            number();
        }
        std::vector<std::string_view> upvalues(number());
        for (std::string_view& name : upvalues) name = text();

        // The last instruction is the return that Lua adds at every function's end.
        for (std::size_t at = 0; at + 1 < line_of.size(); ++at) {
            std::uint32_t word = 0;
            std::memcpy(&word, code.data() + at * sizeof word, sizeof word);
            const unsigned opcode = word & 0x7FU;
            const unsigned a = (word >> 7U) & 0xFFU, b = (word >> 16U) & 0xFFU, c = word >> 24U;
            if (opcode == get_global && upvalues.at(b) == "_ENV") {
                chunk_.globals_read.emplace(texts.at(c));
            }
            if (opcode == set_global && upvalues.at(a) == "_ENV") {
                chunk_.globals_set.emplace(texts.at(b));
            }
            const bool is_filler = opcode == jump || opcode == close || opcode >= first_preamble ||
                                   (opcode >= first_metamethod && opcode <= last_metamethod);
            if (!is_filler) chunk_.lines.insert(line_of[at]);
        }
    }

    Chunk& chunk_;
    std::string_view rest_;
};

int append_dump(lua_State* /*lua*/, const void* bytes, std::size_t size, void* code) {
    static_cast<std::string*>(code)->append(static_cast<const char*>(bytes), size);
    return 0;
}

/// Its upvalues are the chunks.
int read_unset_global(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING) return 0;
    const std::string_view name = string_at(lua, 2);
    const auto chunk = [lua](int upvalue) {
        return static_cast<const Chunk*>(lua_touserdata(lua, lua_upvalueindex(upvalue)));
    };
    for (int upvalue = 1; chunk(upvalue); ++upvalue) {
        if (chunk(upvalue)->globals_set.contains(name)) return 0;
    }
    std::vector<std::string> known = text_keys(lua, 1);
    for (int upvalue = 1; chunk(upvalue); ++upvalue) {
        known.insert(known.end(), chunk(upvalue)->locals.begin(), chunk(upvalue)->locals.end());
    }
    const bool is_local = std::erase(known, name) > 0;
    Mistake mistake = explain_unknown_name(name, known);
    if (is_local) {
        mistake.hint = "a local is known only below its line, in its own block and file: "
                       "move it up, or leave out the word local";
    }
    throw std::move(mistake);
}

} // namespace

Chunk compile(std::string_view source, std::string_view name) {
    Arena arena(Sandbox::memory_limit);
    lua_State* lua = lua_newstate(Arena::allocate, &arena);
    const std::string label = "=" + std::string(name);
    Chunk chunk;
    if (luaL_loadbufferx(lua, source.data(), source.size(), label.c_str(), "t") != LUA_OK) {
        chunk.mistake = explain_syntax(string_at(lua, -1), source);
        chunk.mistake->chunk = name;
        return chunk;
    }
    lua_dump(lua, append_dump, &chunk.code, 0);
    DumpReader(chunk).read();
    return chunk;
}

void push_chunk(lua_State* lua, const Chunk& chunk) {
    if (luaL_loadbufferx(lua, chunk.code.data(), chunk.code.size(), "=chunk", "b") != LUA_OK) {
        lua_error(lua);
    }
}

void forbid_unknown_globals(lua_State* lua, const std::vector<const Chunk*>& chunks) {
    luaL_checkstack(lua, static_cast<int>(chunks.size()) + LUA_MINSTACK, nullptr);
    lua_pushglobaltable(lua);
    for (const Chunk* chunk : chunks) lua_pushlightuserdata(lua, const_cast<Chunk*>(chunk));
    set_fallback(lua, binding<read_unset_global>, static_cast<int>(chunks.size()));
    lua_pop(lua, 1);
}

} // namespace playproof::script
