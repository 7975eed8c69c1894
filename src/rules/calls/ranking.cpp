#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/binding/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

// Finding the best, settling ties, and ending the game.

namespace playproof::rules {
namespace {

using script::continuation;
using script::fail;

enum class Ties : std::uint8_t { unsettled, first, last, random, function, share, nobody };

Ties ties_of(lua_State* lua, int settings, bool is_ending) {
    if (!push_setting(lua, settings, "ties")) return Ties::unsettled;
    const bool is_function = lua_isfunction(lua, -1);
    const std::string_view word = word_at(lua, -1);
    constexpr std::array words = std::to_array<std::string_view>(
        {"unsettled", "first", "last", "random", "", "share", "nobody"});
    const auto known = std::span(words).first(is_ending ? words.size() : 4);
    const auto found = std::ranges::find(known, word);
    if (!is_function && (word.empty() || found == known.end())) {
        fail_argument(lua, -1, "ties",
                      is_ending ? R"("share", "nobody", "first", "last", "random" or a function)"
                                : R"("first", "last", "random" or a function)");
    }
    lua_pop(lua, 1);
    return is_function ? Ties::function : static_cast<Ties>(found - known.begin());
}

std::string names_of(lua_State* lua, const ItemList& tied) {
    Engine& engine = Engine::of(lua);
    Options& options = engine.option_buffer();
    read_options(lua, tied, options);
    std::vector<std::string> names;
    constexpr std::size_t most_named = 32;
    for (std::size_t item = 0; item < std::min(tied.size(), most_named); ++item) {
        names.push_back(option_label(engine, options[item], std::nullopt));
    }
    if (tied.size() > most_named) names.push_back(fmt::format("{} more", tied.size() - most_named));
    return listed(names, "and");
}

/// The face that all the items have, if they are cards of one deck with the same fields.
const CardFace* common_face(lua_State* lua, const ItemList& items) {
    const auto is_same = [](const Field& one, const Field& other) {
        return one.name == other.name && one.value == other.value;
    };
    const CardFace* first = nullptr;
    for (std::size_t item = 0; item < items.size(); ++item) {
        items.push(item);
        const Handle object = handle_at(lua, -1);
        lua_pop(lua, 1);
        if (object.kind != Object::card) return nullptr;
        const CardFace& face = Engine::of(lua).catalogue().face(id<CardId>(object.id));
        if (!first) first = &face;
        if (&face == first) continue;
        // Cards without a name are told apart by their ids.
        if (face.deck != first->deck || face.card->title() != first->card->title() ||
            !std::ranges::equal(face.card->fields, first->card->fields, is_same)) {
            return nullptr;
        }
    }
    return first;
}

/// Copies are a finding too, since it may matter whose copy wins, as in a trick.
void report_tie(lua_State* lua, const ItemList& tied, bool is_ending) {
    const CardFace* copied = common_face(lua, tied);
    const auto describe_tie = [&](Fault& fault) {
        if (copied) {
            fault.message = fmt::format(
                "{} identical copies of {} tie with each other, and no rule says which counts",
                tied.size(), copied->card->title());
            fault.hint =
                R"(if any copy will do, say so: { ties = "first" }. That settles other ties here too)";
            return;
        }
        fault.message = fmt::format("{} tie{}, and no rule settles it", names_of(lua, tied),
                                    is_ending ? " for the win" : "");
        fault.hint = is_ending ? R"(say who wins then: ties = "share", or a function)"
                               : R"(say which counts then: { ties = "first" }, or a function)";
    };
    Engine::of(lua).report(lua, Code::tie, describe_tie, copied != nullptr);
}

/// Pushes the one of the tied items, at the top of the stack, that a word settles on.
void settle_by_word(lua_State* lua, Ties ties, bool is_ending) {
    ItemList tied(lua, -1, "ties");
    if (ties == Ties::first || ties == Ties::last) {
        return tied.push(ties == Ties::first ? 0 : tied.size() - 1);
    }
    Engine::of(lua).expect_game("a tie");
    if (ties == Ties::unsettled) report_tie(lua, tied, is_ending);
    tied.push(pick_among(lua, tied, Seats::everyone()));
}

/// Pushes the `ties` function and a copy of the tied items, which are at the top of the stack.
void push_tie_break(lua_State* lua, int settings) {
    const ItemList tied(lua, -1, "ties");
    lua_getfield(lua, settings, "ties");
    Sublist copy(lua, tied);
    for (std::size_t item = 0; item < tied.size(); ++item) copy.add(item);
}

constexpr int ranking_settings = 4;
constexpr Declaration best_options[] = {
    {"BestOptions.lowest?: boolean", "The lowest key is the best."},
    {"BestOptions.ties?: TieRule",
     "`\"first\"`, `\"last\"`, `\"random\"`, or a function that is given the tied items and "
     "returns one. Without it, or with `\"unsettled\"`, a tie is the finding `tie` and chance "
     "settles it."},
};

/// Pushes a list of the best items, and returns its size.
std::size_t push_best(lua_State* lua, const char* call) {
    constexpr int best = 5, value = 7;
    game_of(lua, call);
    ItemList items = ItemList(lua, 2, call).in_order();
    // The key may be left out before the settings.
    if (lua_gettop(lua) == 3 && lua_istable(lua, 3)) {
        lua_pushnil(lua);
        lua_insert(lua, 3);
    }
    lua_settop(lua, ranking_settings);
    const bool lowest = has_settings(lua, ranking_settings, call, best_options) &&
                        is_set(lua, ranking_settings, "lowest");
    const ItemKey key(lua, 3, items, call);
    lua_pushnil(lua);
    Sublist leaders(lua, items);
    for (std::size_t item = 0; item < items.size(); ++item) {
        if (key.push(item) != LUA_TNIL) {
            if (leaders.size() == 0) lua_copy(lua, value, best);
            if (lowest ? is_below(lua, value, best, call) : is_below(lua, best, value, call)) {
                lua_copy(lua, value, best);
                leaders.clear();
            }
            if (lua_rawequal(lua, value, best) != 0) leaders.add(item);
        }
        lua_pop(lua, 1);
    }
    return leaders.size();
}

int game_all_best(lua_State* lua) {
    push_best(lua, "all_best");
    return 1;
}

[[noreturn]] void fail_tie_break(lua_State* lua) {
    fail(fmt::format("the ties function must return one of those that tie, but gave {}",
                     describe(lua, -1)),
         "it is given their list, as in function(tied) return game:best(tied, other_key) end");
}

int check_tie_break(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
    const ItemList tied(lua, -2, "ties");
    for (std::size_t item = 0; item < tied.size(); ++item) {
        tied.push(item);
        if (lua_rawequal(lua, -1, -2) != 0) return 1;
        lua_pop(lua, 1);
    }
    fail_tie_break(lua);
}

int game_best(lua_State* lua) {
    const std::size_t count = push_best(lua, "best");
    const Ties ties = ties_of(lua, ranking_settings, false);
    if (count == 0) {
        lua_pushnil(lua);
    } else if (count == 1) {
        ItemList(lua, -1, "best").push(0);
    } else if (ties == Ties::function) {
        push_tie_break(lua, ranking_settings);
        lua_callk(lua, 1, 1, 0, continuation<check_tie_break>);
        return check_tie_break(lua, LUA_OK, 0);
    } else {
        settle_by_word(lua, ties, false);
    }
    return 1;
}

constexpr int ending = 2;
constexpr Declaration ending_options[] = {
    {"Ending.score?: number[]|fun(p: Player): number",
     "A function of the player, or a table by seat. The highest wins, with any teammates."},
    {"Ending.winners?: Player|Player[]|Team|string|fun(p: Player): boolean",
     "A player, a team, a list or a function of the player; it overrides the score. `{}` is a "
     "shared loss "
     "or a stalemate."},
    {"Ending.ties?: \"share\"|\"nobody\"|TieRule",
     "`\"share\"`, `\"nobody\"`, or as for `game:best`. A function may return several players."},
    {"Ending.reason?: string", "How the game ended, for the reports."},
    {"Ending.lowest?: boolean", "The lowest score wins."},
};

int end_with(lua_State* lua, Seats winners) {
    Engine::of(lua).finish(winners);
    lua_pushnil(lua);
    return lua_error(lua);
}

int end_by_tie_break(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
    if (lua_type(lua, -1) < LUA_TTABLE) fail_tie_break(lua);
    const Seats winners = viewers_at(lua, -1, "the ties function");
    if (!(winners & ~viewers_at(lua, -2, "ties")).empty()) fail_tie_break(lua);
    return end_with(lua, Engine::of(lua).result().with_teammates(winners));
}

int game_finish(lua_State* lua) {
    Engine& engine = game_of(lua, "finish");
    engine.expect_game("game:finish");
    Result& result = engine.ending();
    has_settings(lua, ending, "finish", ending_options);
    lua_settop(lua, ending);
    const Ties ties = ties_of(lua, ending, true);
    result.lowest_wins = is_set(lua, ending, "lowest");
    if (push_setting(lua, ending, "reason")) {
        const std::string_view reason = script::push_text(lua, -1);
        if (reason.size() > longest_name) {
            fail(fmt::format("the reason has more than {} bytes", thousands(longest_name)),
                 "give it a few words");
        }
        result.reason = reason;
    }
    const bool scored = push_setting(lua, ending, "score");
    if (scored) read_scores(lua, -1, "the score", result.scores);
    if (push_setting(lua, ending, "winners")) return end_with(lua, viewers_at(lua, -1, "winners"));
    if (!scored) {
        fail("game:finish names neither a score nor the winners",
             "give it score = function(p) ... end, or winners = ...; {} means that nobody wins",
             Code::no_result);
    }
    engine.objects().expect_all_players(lua, "the score");
    const Seats leaders = result.leaders();
    if (result.sides_among(leaders) == 1 || ties == Ties::share) {
        return end_with(lua, result.with_teammates(leaders));
    }
    if (ties == Ties::nobody) return end_with(lua, {});
    engine.objects().push_players(lua, leaders);
    if (ties == Ties::function) {
        push_tie_break(lua, ending);
        lua_callk(lua, 1, 1, 0, continuation<end_by_tie_break>);
    } else {
        settle_by_word(lua, ties, true);
    }
    return end_by_tie_break(lua, LUA_OK, 0);
}

constexpr Declaration ranking_rows[] = {
    {"@alias TieRule \"first\"|\"last\"|\"random\"|\"unsettled\"|fun(tied: List): any"},
    {"Game:best(list: List|any[], key?: Key, how?: BestOptions): any", binding<game_best>,
     "The item with the highest key, or nil if there is none. Items whose key is nil are left "
     "out."},
    {"Game:all_best(list: List|any[], key?: Key, how?: { lowest: boolean? }): List",
     binding<game_all_best>,
     "A list of every item with the highest key, or with `{ lowest = true }` the lowest."},
};

constexpr Declaration ending_rows[] = {
    {"Game:finish(ending: Ending)", binding<game_finish>, "Ends the game, and never returns."},
};

} // namespace

Topic ranking_topic() { return {"ranking", ranking_rows, {best_options}}; }

Topic ending_topic() { return {"ending", ending_rows, {ending_options}}; }

} // namespace playproof::rules
