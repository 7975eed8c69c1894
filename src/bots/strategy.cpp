#include "base/text.hpp"
#include "bots/bot.hpp"
#include "bots/view/seat_view.hpp"
#include "script/chunk.hpp"
#include "script/library.hpp"
#include "script/required.hpp"
#include "script/values.hpp"

#include <fmt/core.h>

namespace playproof::bots {
namespace {

constexpr std::int64_t strategy_instructions = 10'000'000;

/// A designer's Lua, in a state of its own: the rules' variables are out of its reach.
class StrategyBot : public Bot, SeatView {
public:
    StrategyBot(const BotSpec& spec, const rules::Match& match, table::Seat seat)
        : SeatView(match, seat), spec_(spec),
          chunk_(script::compile(spec.script->text(), "strategy")), required_(spec.modules),
          played_(match), sandbox_(strategy_instructions, static_cast<LazyTables*>(this)),
          thread_(sandbox_.new_thread()) {
        run(script::binding<prepare>);
        sandbox_.save(fresh_);
    }

    void begin(std::uint64_t seed) override {
        Bot::begin(seed);
        begin_game();
        has_begun_ = false;
    }

    std::size_t decide() override {
        if (!has_begun_) start_afresh();
        effort.options += 100 + static_cast<std::int64_t>(played_.decision().count());
        run(script::binding<ask>);
        return answer_;
    }

private:
    static StrategyBot& of(lua_State* lua) {
        return static_cast<StrategyBot&>(LazyTables::of(lua));
    }

    /// Unless the top level draws a random number, it does the same in every game and runs once.
    void start_afresh() {
        sandbox_.restore(fresh_);
        if (!fresh_is_loaded_) {
            has_drawn_ = false;
            run(script::binding<load>);
            fresh_is_loaded_ = !has_drawn_;
            if (fresh_is_loaded_) {
                sandbox_.settle();
                sandbox_.save(fresh_);
            }
        }
        has_begun_ = true;
    }

    void run(lua_CFunction body) {
        if (sandbox_.run(thread_, body, true) == script::Halt::returned) return;
        has_begun_ = false;
        const auto source_of = [&](std::string_view chunk) {
            return source_among(spec_.modules, chunk, spec_.script);
        };
        Mistake mistake =
            sandbox_.mistake(thread_, source_of(script::current_line(thread_).first)->text());
        throw Failure(Code::bad_strategy, std::move(mistake.message),
                      {source_of(mistake.chunk), mistake.line}, std::move(mistake.hint));
    }

    static int draw_number(lua_State* lua) {
        of(lua).has_drawn_ = true;
        Random& stream = of(lua).random;
        const int given = lua_gettop(lua);
        if (given == 0) {
            lua_pushnumber(lua, stream.fraction());
            return 1;
        }
        const lua_Integer low = given == 1 ? 1 : luaL_checkinteger(lua, 1);
        const lua_Integer high = luaL_checkinteger(lua, given);
        const lua_Unsigned span = static_cast<lua_Unsigned>(high) - static_cast<lua_Unsigned>(low);
        luaL_argcheck(lua, low <= high && span < UINT32_MAX, given,
                      "the range is empty or too wide");
        lua_pushinteger(lua, low + stream.below(static_cast<std::uint32_t>(span) + 1));
        return 1;
    }

    static int prepare(lua_State* lua) {
        StrategyBot& self = of(lua);
        self.open(lua);
        lua_getglobal(lua, "math");
        script::set_function(lua, "random", draw_number);
        // A script may have a variable of its own by that name.
        if (!self.spec_.parameters.list().empty() ||
            !self.chunk_.globals_set.contains("parameters")) {
            script::push_value(lua, self.spec_.parameters);
            lua_setglobal(lua, "parameters");
        }
        self.required_.open(lua, {&self.chunk_});
        return 0;
    }

    static int load(lua_State* lua) {
        const script::Chunk& chunk = of(lua).chunk_;
        if (chunk.mistake) throw Mistake(*chunk.mistake);
        script::push_chunk(lua, chunk);
        lua_call(lua, 0, 0);
        return 0;
    }

    static int ask(lua_State* lua) {
        StrategyBot& self = of(lua);
        lua_getglobal(lua, "choose");
        lua_pushvalue(lua, -1);
        self.push_question(lua);
        lua_call(lua, 2, 1);
        self.answer_ = self.read_answer(lua);
        return 0;
    }

    /// At the line where `choose` begins.
    [[noreturn]] static void refuse_answer(lua_State* lua, std::string message, std::string hint) {
        lua_Debug function;
        lua_pushvalue(lua, 1);
        lua_getinfo(lua, ">S", &function);
        throw Mistake{.message = std::move(message),
                      .hint = std::move(hint),
                      .chunk = function.source + 1,
                      .line = function.linedefined};
    }

    /// Among the bids 0, 1 and 2, the number 2 could mean either of two.
    void refuse_unclear_number(lua_State* lua) const {
        const double number = lua_tonumber(lua, 2);
        const table::Options& offered = played_.decision().options;
        for (std::size_t at = 0; at < offered.size(); ++at) {
            const std::span<const table::OptionPart> all = offered[at];
            if (all.size() != 1 || all[0].kind != table::OptionPart::Kind::number) continue;
            if (all[0].number != number || static_cast<double>(at + 1) == number) continue;
            refuse_answer(lua,
                          fmt::format("choose returned {}, which is the value of option {}, not "
                                      "its number",
                                      number, at + 1),
                          "where options are numbers, return one of decision.options itself");
        }
    }

    /// The stack holds the script's `choose`, and what that returned.
    std::size_t read_answer(lua_State* lua) {
        const auto count = static_cast<std::uint32_t>(played_.decision().count());
        if (lua_isnil(lua, 2)) return random.below(count);
        if (lua_type(lua, 2) == LUA_TNUMBER) refuse_unclear_number(lua);
        if (lua_istable(lua, 2)) lua_getfield(lua, 2, "number");
        if (lua_type(lua, -1) == LUA_TNUMBER) {
            const lua_Integer number = lua_tointeger(lua, -1);
            if (number >= 1 && number <= count) return static_cast<std::size_t>(number - 1);
        }
        const std::string_view given = script::push_text(lua, 2);
        for (std::size_t at = 0; at < count && lua_type(lua, 2) == LUA_TSTRING; ++at) {
            if (label(played_, at) == given) return at;
        }
        std::vector<std::string> labels;
        for (std::size_t at = 0; at < count; ++at) labels.push_back(played_.label(at));
        refuse_answer(lua,
                      fmt::format("choose returned {}, which is no option of \"{}\"", given,
                                  played_.decision().prompt),
                      "return one of decision.options, its number or its label: " + listed(labels));
    }

    BotSpec spec_;
    script::Chunk chunk_;
    script::Required required_;
    const rules::Match& played_;
    script::Sandbox sandbox_;
    lua_State* thread_;
    script::Sandbox::Image fresh_;
    bool fresh_is_loaded_ = false, has_begun_ = false, has_drawn_ = false;
    std::size_t answer_ = 0;
};

} // namespace

std::unique_ptr<Bot> make_strategy(const BotSpec& spec, rules::Match& match, table::Seat seat) {
    return std::make_unique<StrategyBot>(spec, match, seat);
}

} // namespace playproof::bots
