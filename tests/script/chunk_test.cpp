#include "script/lua_run.hpp"

using namespace playproof;
using namespace playproof::script;
using test::outcome_of;

TEST_CASE("a chunk knows its lines, globals and locals without running") {
    const Chunk chunk = compile(R"(-- a comment
local limit = 2.5
function score(p)
  if p > limit then
    total = math.floor(p)
  else
    return bonus
  end
end)",
                                "rules");
    using Names = std::set<std::string, std::less<>>;
    CHECK(chunk.lines == std::set{2, 3, 4, 5, 7, 9});
    CHECK(chunk.globals_set == Names{"score", "total"});
    CHECK(chunk.globals_read == Names{"bonus", "math"});
    CHECK(chunk.locals == Names{"limit", "p"});
    CHECK(compile("a = 1" + std::string(500, '\n') + "b = 2", "far").lines == std::set{1, 501});
}

TEST_CASE("a slip of syntax has its chunk, its line and the likely fix") {
    const std::pair<const char*, const char*> slips[] = {
        {"if a != 1 then end", "as ~="},
        {"a += 1", "x = x + 1"},
        {"if a && b then end", "as and"},
        {"if a = 1 then end", "compare with =="},
        {"if a then", "its own end"},
        {"a = { 1 2 }", "missing comma"},
        {"a = 'open", "the same kind of quote"},
        {"pile:shuffle", "a call needs brackets"},
        {"a = 2 \u2212 1", "typeset minus"},
        {"a = 1 end -- a != b", "one end too many"},
        {"caf\u00E9 = 1", "plain English letters"},
    };
    for (const auto& [source, hint] : slips) {
        const Mistake mistake = compile(std::string("\n") + source, "rules").mistake.value();
        CHECK_CONTAINS(mistake.hint, hint);
        CHECK(mistake.message.starts_with("this is not valid Lua: "));
        CHECK(mistake.chunk + std::to_string(mistake.line) == "rules2");
    }
}

TEST_CASE("a slip at run time is explained") {
    const std::pair<const char*, const char*> slips[] = {
        {"local t = {} return t.x + 1", "give it a starting value"},
        {"local t = { gold = 1 } return t.gold + t.glod", R"(did you mean "gold"?)"},
        {"local t = {} return t.x.y", "it has no value here"},
        {"for _ in {} do end", "with ipairs"},
        {"return ('x'):rep(1.5)", "divide with //"},
        {"return #5", "has a length"},
        {"assert(false)", "give assert a second value"},
        {"total = 1 return totl", R"(nothing is named "totl" here (did you mean "total"?))"},
        {"do local inner = 1 end return inner", "a local is known only below its line"},
        {"return os.time()", R"("os" is not available to scripts)"},
    };
    for (const auto& [source, expected] : slips) CHECK_CONTAINS(outcome_of(source), expected);
    CHECK(outcome_of("local before = later later = 1 return type(before)") == "nil");
}
