#pragma once

#include "base/mistake.hpp"
#include "script/arena.hpp"

#include <lua.hpp>

#include <csetjmp>
#include <exception>
#include <string>

// Runs a designer's Lua safely: rules, strategies and the expressions of layouts. This stage knows
// no game.
//
// Lua leaves a C function by longjmp, both for errors and to suspend it. So bindings hold only
// trivially destructible locals while they call Lua, and report a mistake by throwing.

namespace playproof::script {

/// Ends the script's run. Only from inside a `guarded` function.
[[noreturn]] void fail(std::string message, std::string hint, Code code = Code::script_error);

enum class Halt : std::uint8_t {
    returned,
    suspended,
    failed, ///< see `Sandbox::mistake`
    /// It ran uncounted for long enough that it may be past its instructions. Only running it
    /// again from the start, counted, can tell.
    overdue,
};

/// A Lua state that reaches nothing outside itself, gives the same results everywhere, is bounded
/// in memory and time, and can be saved and restored.
class Sandbox {
public:
    static constexpr std::size_t memory_limit = std::size_t{64} << 20U;

    /// What one run, over any number of suspensions, has spent.
    struct Meter {
        std::int64_t instructions = 0;
        int ticks = 0;
        bool counted = false;
    };

    struct Image {
        std::vector<char> bytes;
        Meter meter;
    };

    /// Called for each line that starts to run.
    using LineWatcher = void (*)(lua_State*, lua_Debug*);

    /// `host` is for the bindings to find their way back.
    explicit Sandbox(std::int64_t instruction_limit, void* host = nullptr);

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
    void* host() const { return host_; }
    /// The thread, while script runs.
    lua_State* running() const { return running_; }
    Arena& arena() { return arena_; }
    const Arena& arena() const { return arena_; }
    Meter& meter() { return meter_; }
    const Meter& meter() const { return meter_; }

    /// A coroutine that is never collected. All script runs in one, so that a failure leaves its
    /// stack to be read.
    lua_State* new_thread();
    /// Calls `body` with the meter started afresh. Counting slows Lua; without it, this and
    /// `resume` may say `overdue`.
    Halt run(lua_State* thread, lua_CFunction body, bool counted, LineWatcher watcher = nullptr);
    /// Continues a thread that was suspended.
    Halt resume(lua_State* thread);
    /// After `failed`. `source` is the text to look in for a name that was misspelt.
    Mistake mistake(lua_State* thread, std::string_view source = {}) const;

    /// After `failed`: whether the host threw `endless` for a limit that is quick to reach.
    bool was_told_to_stop() const {
        return cause_ == Cause::thrown && thrown_.code == Code::endless && !thrown_.costly;
    }

    /// Collects all garbage now, and puts off doing so again for longer than most games last.
    void settle();
    void save(Image& image) const;
    void restore(const Image& image);

    /// For `guarded`: keeps the exception being handled, as the reason for the next failure.
    void keep_exception();
    /// For the timer, from a signal handler.
    void tick(int ticks);

private:
    enum class Cause : std::uint8_t { lua, thrown, memory, instructions, time, overdue };

    static void hook(lua_State* thread, lua_Debug* event);
    int deadline_ticks() const;

    Arena arena_{memory_limit};
    lua_State* main_;
    void* host_;
    std::int64_t instruction_limit_;
    Meter meter_;
    LineWatcher watcher_ = nullptr;
    lua_State* volatile running_ = nullptr;
    Cause cause_ = Cause::lua;
    Mistake thrown_;
    sigjmp_buf escape_{};
};

/// The chunk and line of the innermost script function that is running; line 0 if there is none.
std::pair<std::string_view, int> current_line(lua_State* thread);

/// Turns an exception into a Lua error, once the handler has been left.
template <auto function, typename... Arguments>
int guarded(lua_State* lua, Arguments... arguments) {
    try {
        return function(lua, arguments...);
    } catch (...) {
        Sandbox::of(lua).keep_exception();
    }
    lua_settop(lua, 0);
    lua_pushnil(lua);
    return lua_error(lua);
}

template <auto function>
constexpr lua_CFunction binding = guarded<function>;
template <auto function>
constexpr lua_KFunction continuation = guarded<function, int, lua_KContext>;

} // namespace playproof::script
