#include "base/text.hpp"
#include "bots/bot.hpp"
#include "bots/seat_data.hpp"
#include "script/chunk.hpp"
#include "script/library.hpp"
#include "script/values.hpp"

#include <fmt/core.h>

namespace playproof::bots {
namespace {

constexpr std::int64_t strategy_instructions = 10'000'000;

/// A designer's Lua, in a state of its own: the rules' variables are out of its reach.
class StrategyBot : public Bot {
public:
    StrategyBot(SourcePtr source, const rules::Match& match, table::Seat seat)
        : source_(std::move(source)), chunk_(script::compile(source_->text(), "strategy")),
          match_(match), seat_(seat), sandbox_(strategy_instructions, this),
          thread_(sandbox_.new_thread()) {
        sandbox_.save(fresh_);
    }

    void begin(std::uint64_t seed) override {
        Bot::begin(seed);
        has_loaded_ = false;
    }

    std::size_t decide() override {
        if (!has_loaded_) {
            sandbox_.restore(fresh_);
            run(script::binding<load>);
            has_loaded_ = true;
        }
        decision_ = decision_data(match_);
        view_ = view_data(match_, seat_);
        // Writing out its view is most of what a strategy costs.
        effort.options += 200 + 8 * std::ssize(match_.table().cards);
        run(script::binding<ask>);
        return answer_;
    }

private:
    static StrategyBot& of(lua_State* lua) {
        return *static_cast<StrategyBot*>(script::Sandbox::of(lua).host());
    }

    void run(lua_CFunction body) {
        if (sandbox_.run(thread_, body, true) == script::Halt::returned) return;
        has_loaded_ = false;
        Mistake mistake = sandbox_.mistake(thread_, source_->text());
        throw Failure(Code::bad_strategy, std::move(mistake.message), {source_, mistake.line},
                      std::move(mistake.hint));
    }

    static int draw_number(lua_State* lua) {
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

    static int load(lua_State* lua) {
        const script::Chunk& chunk = of(lua).chunk_;
        if (chunk.mistake) throw Mistake(*chunk.mistake);
        lua_getglobal(lua, "math");
        script::set_function(lua, "random", draw_number);
        script::forbid_unknown_globals(lua, {&chunk});
        script::push_chunk(lua, chunk);
        lua_call(lua, 0, 0);
        return 0;
    }

    static int ask(lua_State* lua) {
        StrategyBot& self = of(lua);
        lua_getglobal(lua, "choose");
        lua_pushvalue(lua, -1);
        script::push_value(lua, self.decision_);
        script::push_value(lua, self.view_);
        lua_getfield(lua, -1, "players");
        lua_rawgeti(lua, -1, static_cast<lua_Integer>(index(self.seat_)) + 1);
        lua_setfield(lua, -3, "me");
        lua_pop(lua, 1);
        lua_call(lua, 2, 1);
        self.answer_ = self.read_answer(lua);
        return 0;
    }

    static int line_of_choose(lua_State* lua) {
        lua_Debug function;
        lua_pushvalue(lua, 1);
        lua_getinfo(lua, ">S", &function);
        return function.linedefined;
    }

    /// Among the bids 0, 1 and 2, the number 2 could mean either of two.
    void refuse_unclear_number(lua_State* lua) const {
        const double number = lua_tonumber(lua, 2);
        const table::Options& options = match_.decision().options;
        for (std::size_t option = 0; option < options.size(); ++option) {
            const std::span<const table::OptionPart> parts = options[option];
            if (parts.size() != 1 || parts[0].kind != table::OptionPart::Kind::number) continue;
            if (parts[0].number != number || static_cast<double>(option + 1) == number) continue;
            throw Mistake{
                .message = fmt::format("choose returned {}, which is the value of option {}, not "
                                       "its number",
                                       number, option + 1),
                .hint = "where options are numbers, return one of decision.options itself",
                .line = line_of_choose(lua)};
        }
    }

    /// The stack holds the script's `choose`, and what that returned.
    std::size_t read_answer(lua_State* lua) {
        const auto count = static_cast<std::uint32_t>(match_.decision().count());
        if (lua_isnil(lua, 2)) return random.below(count);
        if (lua_type(lua, 2) == LUA_TNUMBER) refuse_unclear_number(lua);
        if (lua_istable(lua, 2)) lua_getfield(lua, 2, "number");
        if (lua_type(lua, -1) == LUA_TNUMBER) {
            const lua_Integer number = lua_tointeger(lua, -1);
            if (number >= 1 && number <= count) return static_cast<std::size_t>(number - 1);
        }
        const std::string_view given = script::push_text(lua, 2);
        std::vector<std::string> labels;
        for (std::size_t option = 0; option < count; ++option) {
            labels.push_back(match_.label(option));
            if (lua_type(lua, 2) == LUA_TSTRING && labels.back() == given) return option;
        }
        throw Mistake{.message = fmt::format("choose returned {}, which is no option of \"{}\"",
                                             given, match_.decision().prompt),
                      .hint =
                          fmt::format("return one of decision.options, its number or its label: {}",
                                      listed(labels)),
                      .line = line_of_choose(lua)};
    }

    SourcePtr source_;
    script::Chunk chunk_;
    const rules::Match& match_;
    table::Seat seat_;
    script::Sandbox sandbox_;
    lua_State* thread_;
    script::Sandbox::Image fresh_;
    bool has_loaded_ = false;
    Value decision_, view_;
    std::size_t answer_ = 0;
};

} // namespace

std::unique_ptr<Bot> make_strategy(const BotSpec& spec, rules::Match& match, table::Seat seat) {
    return std::make_unique<StrategyBot>(spec.script, match, seat);
}

} // namespace playproof::bots
