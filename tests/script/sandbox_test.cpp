#include "script/lua_run.hpp"

using namespace playproof;
using namespace playproof::script;
using test::LuaRun;

namespace {

int refuse(lua_State* /*lua*/) { fail("no", "yes", Code::ran_out); }

} // namespace

TEST_CASE("a suspended script can be saved, and goes on from there as often as it is restored") {
    LuaRun run("local seen = {} for i = 1, 3 do wait() seen[#seen + 1] = i end "
               "return table.concat(seen)");
    REQUIRE(run.start() == Halt::suspended);
    REQUIRE(run.sandbox.resume(run.thread) == Halt::suspended);
    Sandbox::Image image;
    run.sandbox.save(image);
    for (int attempt = 0; attempt < 3; ++attempt) {
        run.sandbox.restore(image);
        run.result = {};
        CHECK(run.sandbox.resume(run.thread) == Halt::suspended);
        CHECK(run.sandbox.resume(run.thread) == Halt::returned);
        CHECK(run.result == Value("123"));
    }
}

TEST_CASE("instructions add up over suspensions, and go back with a restore") {
    LuaRun run("for _ = 1, 3 do for _ = 1, 40000 do end wait() end", 100'000);
    REQUIRE(run.start() == Halt::suspended);
    Sandbox::Image image;
    run.sandbox.save(image);
    for (int attempt = 0; attempt < 2; ++attempt) {
        run.sandbox.restore(image);
        CHECK(run.sandbox.resume(run.thread) == Halt::suspended);
        REQUIRE(run.sandbox.resume(run.thread) == Halt::failed);
        CHECK(run.mistake().message == "the script is still running after 100,000 instructions");
        CHECK(run.mistake().code == Code::endless);
        CHECK(run.mistake().costly);
    }
}

TEST_CASE("a long run that is not counted is only overdue") {
    CHECK(LuaRun("while true do end", 50'000'000).start(false) == Halt::overdue);
    CHECK(LuaRun("while true do end", 1'000).start(false) == Halt::failed);
}

TEST_CASE("each failure has its line and its own words") {
    const std::pair<const char*, const char*> cases[] = {
        {"\nlocal s = 'x' while true do s = s .. s end", "2: the script needs more than 64 MiB"},
        {"\n\nlocal function f() return 1 + f() end f()", "3: a function calls itself without end"},
        {"\nerror('no luck')", "2: no luck (the script stopped at this line)"},
        {"error({})", "1: the script called error without a message"},
        {"local t = {} t.t = t return t", "this table is too large, or holds itself"},
        {"return type", "a function is not a value that can be used here"},
    };
    for (const auto& [source, expected] : cases) CHECK_CONTAINS(test::outcome_of(source), expected);
}

TEST_CASE("what a binding throws becomes the script's mistake") {
    Sandbox sandbox(1'000);
    lua_State* const thread = sandbox.new_thread();
    REQUIRE(sandbox.run(thread, binding<refuse>, true) == Halt::failed);
    const Mistake mistake = sandbox.mistake(thread);
    CHECK(mistake.message + " " + mistake.hint == "no yes");
    CHECK(mistake.code == Code::ran_out);
    CHECK_FALSE(mistake.costly);
}
