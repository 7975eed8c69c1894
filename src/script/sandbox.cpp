#include "script/sandbox.hpp"

#include "base/text.hpp"
#include "script/explain.hpp"
#include "script/library.hpp"
#include "script/new_state.hpp"
#include "script/timer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

namespace playproof::script {
namespace {

constexpr int instructions_per_count = 500;
/// Under this limit a script could pass it before the timer noticed, so it is always counted.
constexpr std::int64_t least_uncounted_limit = 50'000'000;
constexpr int overdue_ticks = 3;
constexpr int deadline_seconds = 4;
/// Past the deadline by this much, it is stuck inside one of Lua's own functions.
constexpr int grace_ticks = ticks_per_second / 2;
constexpr int runaway_depth = 180;
/// The heap may grow to this percentage of its live size before a collection.
constexpr int collector_pause = 500;

bool is_runaway(lua_State* thread) {
    lua_Debug frame;
    return lua_getstack(thread, runaway_depth, &frame) != 0;
}

} // namespace

void fail(std::string message, std::string hint, Code code) {
    throw Mistake{std::move(message), std::move(hint), code};
}

std::pair<std::string_view, int> current_line(lua_State* thread) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread, level, &frame) != 0; ++level) {
        lua_getinfo(thread, "Sl", &frame);
        if (frame.currentline > 0) return {frame.source + 1, frame.currentline};
    }
    return {};
}

Sandbox::Sandbox(std::int64_t instruction_limit, void* host)
    : main_(new_state(arena_)), host_(host), instruction_limit_(instruction_limit) {

    *static_cast<Sandbox**>(lua_getextraspace(main_)) = this;
    open_library(main_);
}

lua_State* Sandbox::new_thread() {
    lua_State* thread = lua_newthread(main_);
    luaL_ref(main_, LUA_REGISTRYINDEX);
    return thread;
}

Halt Sandbox::run(lua_State* thread, lua_CFunction body, bool counted, LineWatcher watcher) {
    meter_ = {.counted = counted || watcher || instruction_limit_ < least_uncounted_limit};
    if (watcher) watcher_ = watcher;
    const int events = (meter_.counted ? LUA_MASKCOUNT : 0) | (watcher ? LUA_MASKLINE : 0);
    lua_sethook(thread, hook, events, instructions_per_count);
    lua_pushcfunction(thread, body);
    return resume(thread);
}

int Sandbox::deadline_ticks() const {
    const std::int64_t scale = std::clamp<std::int64_t>(instruction_limit_ / 50'000'000, 1, 10'000);
    return static_cast<int>(scale) * deadline_seconds * ticks_per_second;
}

void Sandbox::hook(lua_State* thread, lua_Debug* event) {
    Sandbox& self = of(thread);
    if (event->event == LUA_HOOKLINE) return self.watcher_(thread, event);
    self.meter_.instructions += instructions_per_count;
    if (self.meter_.ticks >= self.deadline_ticks()) {
        self.cause_ = Cause::time;
    } else if (!self.meter_.counted) {
        self.cause_ = Cause::overdue;
    } else if (self.meter_.instructions > self.instruction_limit_) {
        self.cause_ = Cause::instructions;
    } else {
        return;
    }
    lua_pushnil(thread);
    lua_error(thread);
}

void Sandbox::tick(int ticks) {
    lua_State* thread = running_;
    if (!thread) return;
    const int before = meter_.ticks;
    meter_.ticks += ticks;
    if (before >= deadline_ticks() + grace_ticks) siglongjmp(escape_, 1);
    if (meter_.ticks >= (meter_.counted ? deadline_ticks() : overdue_ticks)) {
        lua_sethook(thread, hook, LUA_MASKCOUNT, 1);
    }
}

Halt Sandbox::resume(lua_State* thread) {
    cause_ = Cause::lua;
    Sandbox* const outer = watch(this);
    if (sigsetjmp(escape_, 0) != 0) {
        running_ = nullptr;
        watch(outer);
        cause_ = Cause::time;
        return Halt::failed;
    }
    int results = 0;
    running_ = thread;
    const int status = lua_resume(thread, nullptr, 0, &results);
    running_ = nullptr;
    watch(outer);
    if (status == LUA_OK) return Halt::returned;
    if (status == LUA_YIELD) return Halt::suspended;
    if (status == LUA_ERRMEM) cause_ = Cause::memory;
    return cause_ == Cause::overdue ? Halt::overdue : Halt::failed;
}

void Sandbox::keep_exception() {
    cause_ = Cause::thrown;
    try {
        throw;
    } catch (Mistake& mistake) {
        thrown_ = std::move(mistake);
    } catch (const std::bad_alloc&) {
        cause_ = Cause::memory;
    } catch (const std::exception& error) {
        thrown_ = {error.what()};
    }
}

Mistake Sandbox::mistake(lua_State* thread, std::string_view source) const {
    constexpr const char* loop_hint = "look for a loop whose condition never changes";
    Mistake found;
    if (cause_ == Cause::thrown) {
        found = thrown_;
    } else if (cause_ == Cause::instructions) {
        found = {fmt::format("the script is still running after {} instructions",
                             thousands(instruction_limit_)),
                 loop_hint, Code::endless};
    } else if (cause_ == Cause::time) {
        found = {fmt::format("the script is still running after {} seconds",
                             deadline_ticks() / ticks_per_second),
                 std::string(loop_hint) + ", or a text pattern with many repeats", Code::endless};
    } else if (cause_ == Cause::memory) {
        found = {fmt::format("the script needs more than {} MiB of memory", memory_limit >> 20U),
                 "look for a loop that keeps adding to a table or a text"};
    } else if (lua_type(thread, -1) == LUA_TSTRING) {
        found = explain_error(lua_tostring(thread, -1), source);
    } else {
        found = {"the script called error without a message", "write error(\"what went wrong\")"};
    }
    if (cause_ != Cause::thrown && cause_ != Cause::lua) found.costly = true;
    const bool overflowed = cause_ == Cause::memory || found.message.ends_with("stack overflow");
    if (overflowed && is_runaway(thread)) {
        found.message = "a function calls itself without end";
        found.hint = "give it a case in which it returns without calling itself";
        found.costly = true;
    }
    if (const auto [chunk, line] = current_line(thread); line > 0) {
        found.chunk = chunk;
        found.line = line;
    }
    return found;
}

void Sandbox::settle() {
    lua_gc(main_, LUA_GCSETPAUSE, collector_pause);
    lua_gc(main_, LUA_GCCOLLECT);
}

void Sandbox::save(Image& image) const {
    arena_.save(image.bytes);
    image.meter = meter_;
}

void Sandbox::restore(const Image& image) {
    arena_.restore(image.bytes);
    meter_ = image.meter;
}

} // namespace playproof::script
