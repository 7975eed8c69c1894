#pragma once

#include "script/chunk.hpp"
#include "script/values.hpp"
#include "support/support.hpp"

namespace playproof::test {

/// One script in a sandbox of its own. Its global `wait()` suspends it.
class LuaRun {
public:
    explicit LuaRun(std::string source, std::int64_t instructions = 10'000'000)
        : sandbox(instructions, this), thread(sandbox.new_thread()), source_(std::move(source)),
          chunk_(script::compile(source_, "test")) {
        REQUIRE_MESSAGE(!chunk_.mistake, source_);
    }

    script::Halt start(bool counted = true) {
        return sandbox.run(thread, script::binding<body>, counted);
    }
    Mistake mistake() const { return sandbox.mistake(thread, source_); }

    script::Sandbox sandbox;
    lua_State* thread;
    Value result;

private:
    static LuaRun& of(lua_State* lua) {
        return *static_cast<LuaRun*>(script::Sandbox::of(lua).host());
    }
    static int keep_result(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
        of(lua).result = script::to_value(lua, -1);
        return 0;
    }
    static int body(lua_State* lua) {
        lua_register(lua, "wait", [](lua_State* waiting) { return lua_yield(waiting, 0); });
        script::forbid_unknown_globals(lua, {&of(lua).chunk_});
        script::push_chunk(lua, of(lua).chunk_);
        lua_callk(lua, 0, 1, 0, script::continuation<keep_result>);
        return keep_result(lua, LUA_OK, 0);
    }

    std::string source_;
    script::Chunk chunk_;
};

/// What the script returns, as text; or its mistake, as "line: message (hint)".
inline std::string outcome_of(const std::string& source) {
    LuaRun run(source);
    if (run.start() == script::Halt::returned) return run.result.to_text();
    const Mistake mistake = run.mistake();
    return std::to_string(mistake.line) + ": " + mistake.message + " (" + mistake.hint + ")";
}

} // namespace playproof::test
