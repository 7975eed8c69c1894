#include "rules/binding/arguments.hpp"
#include "rules/binding/options.hpp"

#include <fmt/core.h>

#include <algorithm>

// A decision may suspend the script, and then its binding goes on in a continuation. So whatever
// a binding needs afterwards is on the Lua stack.

namespace playproof::rules {
namespace {

using script::continuation;

constexpr int prompt_at = 2, options_at = 3, settings_at = 4;

constexpr std::string_view about_secret =
    "If true, the others learn neither the choice nor who made it.";
constexpr std::string_view about_distinct =
    "If true, copies are offered once: one option for each design, or for each equal value.";
constexpr Declaration choice_options[] = {
    {"ChoiceOptions.secret?: boolean", about_secret},
    {"ChoiceOptions.distinct?: boolean", about_distinct},
};
constexpr Declaration many_options[] = {
    {"ManyOptions.min?: integer", "The fewest to pick; by default none."},
    {"ManyOptions.max?: integer", "The most to pick; by default all."},
    {"ManyOptions.secret?: boolean", about_secret},
    {"ManyOptions.distinct?: boolean", about_distinct},
};
constexpr Declaration all_options[] = {
    {"AllOptions.players?: Player[]", "Who chooses; by default everyone."},
    {"AllOptions.secret?: boolean", about_secret},
    {"AllOptions.distinct?: boolean", about_distinct},
};

/// Flags, so that they can wait on the stack as one number.
enum Manner : std::uint8_t { secret = 1, distinct = 2, ordering = 4 };

struct Question {
    Seat seat{};
    std::string_view prompt;
    int options = options_at; ///< their stack index
    const char* call = "choose";
    std::string_view stop; ///< a further option, unless empty
    Manner manner = {};
    bool simultaneous = false;
    Picking picking;
};

/// The settings must have been checked.
Manner manner_of(lua_State* lua) {
    return static_cast<Manner>((is_set(lua, settings_at, "secret") ? secret : 0) |
                               (is_set(lua, settings_at, "distinct") ? distinct : 0));
}

/// Checks and reads the settings of `choose` or `may` in one pass, since a script may give them at
/// every decision.
Manner read_manner(lua_State* lua, const char* call) {
    if (!lua_istable(lua, settings_at)) {
        has_settings(lua, settings_at, call, choice_options);
        return {};
    }
    int manner = 0;
    for (lua_pushnil(lua); lua_next(lua, settings_at) != 0; lua_pop(lua, 1)) {
        const std::string_view name =
            lua_type(lua, -2) == LUA_TSTRING ? script::string_at(lua, -2) : "";
        const int flag = name == "distinct" ? distinct : name == "secret" ? secret : 0;
        if (flag == 0) has_settings(lua, settings_at, call, choice_options);
        if (lua_toboolean(lua, -1) != 0) manner |= flag;
    }
    return static_cast<Manner>(manner);
}

std::string_view expect_prompt(lua_State* lua, const char* call) {
    return text_at(lua, prompt_at, call, "a prompt first, such as \"Play a card\"");
}

[[noreturn]] void fail_to_move(const Decision& decision) {
    script::fail(fmt::format("{} must choose \"{}\", but there is nothing to choose from",
                             seat_label(decision.seat), decision.prompt),
                 "say what happens then, or use p:may to let the player pass", Code::no_move);
}

/// True if it is answered at once; else the caller suspends.
bool put_question(lua_State* lua, const Question& question) {
    Engine& engine = Engine::of(lua);
    engine.refresh_visibility(lua);
    Options& options = engine.pose(question.seat, question.prompt, (question.manner & secret) != 0,
                                   question.simultaneous, question.picking);
    if (!read_words(lua, question.options, options)) {
        ItemList items(lua, question.options, question.call, "a list or zone of options");
        read_options(lua, items.in_order(), options);
        if (!items.zone() || engine.is_box(*items.zone())) engine.show_offered_box_cards();
    }
    if ((question.manner & distinct) != 0) engine.drop_copies();
    if (!question.stop.empty()) options.add({.text = question.stop});
    if (options.size() == 0) fail_to_move(engine.decision());
    return engine.ask(lua);
}

bool answer_is_stop(const Engine& engine) {
    return table::is_pass(engine.decision().options[engine.answer()]);
}

/// Pushes the chosen one of the options at that index, or nil for a pass.
int push_answer(lua_State* lua, int /*status*/, lua_KContext options) {
    const Engine& engine = Engine::of(lua);
    if (!engine.decision().options.may_hold_cards || lua_istable(lua, static_cast<int>(options))) {
        lua_rawgeti(lua, static_cast<int>(options),
                    static_cast<lua_Integer>(engine.answered_item()) + 1);
    } else if (const OptionPart& part = engine.decision().options.parts[engine.answer()];
               part.kind == OptionPart::Kind::card) {
        engine.objects().push(lua, id<CardId>(part.id));
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

/// The short way through a random seat's decision among cards or words, which is most of what
/// `check` plays. Pushes the answer, perhaps above other values; false if it does not apply.
[[gnu::always_inline]] inline bool push_unwatched_answer(lua_State* lua, Seat seat, int options,
                                                         std::size_t passes, Manner manner) {
    Engine& engine = Engine::of(lua);
    Random* const stream = engine.unwatched_stream(lua, seat);
    if (!stream) return false;
    auto* const list = static_cast<CardList*>(Slot::at(lua, options).userdata());
    if (!list) {
        const std::span<const Slot> words = words_at(lua, options);
        if (words.empty() || (manner & distinct) != 0) return false;
        const std::size_t option = engine.take_at_random(*stream, seat, words.size() + passes, {});
        option < words.size() ? words[option].push(lua) : lua_pushnil(lua);
        return true;
    }
    std::span<const CardId> cards;
    if (static_cast<Object>(list->identity.kind) == Object::zone) {
        engine.fix_order(id<ZoneId>(list->identity.id));
        cards = engine.cards_in(id<ZoneId>(list->identity.id));
        if (cards.empty()) return false;
    } else if (static_cast<Object>(list->identity.kind) == Object::card_list) {
        cards = {list->cards(), list->size};
    } else {
        return false;
    }
    if (cards.size() + passes == 0 || cards.size() > most_options) return false;
    if ((manner & distinct) != 0) cards = engine.without_copies(cards, seat);
    const std::size_t option = engine.take_at_random(*stream, seat, cards.size() + passes, cards);
    option < cards.size() ? engine.objects().push(lua, cards[option]) : lua_pushnil(lua);
    return true;
}

int ask_once(lua_State* lua, const char* call, std::string_view stop) {
    const auto seat = id<Seat>(self_of(lua, Object::player, "p", call));
    const int given = Slot::count(lua);
    if (Slot::at(lua, prompt_at).type() != LUA_TSTRING) expect_prompt(lua, call);
    const Manner manner = given >= settings_at ? read_manner(lua, call) : Manner{};
    if (given >= options_at &&
        push_unwatched_answer(lua, seat, options_at, stop.empty() ? 0 : 1, manner)) {
        return 1;
    }
    const Question question{seat,  script::string_at(lua, prompt_at), options_at, call, stop,
                            manner};
    if (put_question(lua, question)) return push_answer(lua, LUA_OK, options_at);
    return lua_yieldk(lua, 0, options_at, push_answer);
}

int player_choose(lua_State* lua) { return ask_once(lua, "choose", {}); }
int player_may(lua_State* lua) { return ask_once(lua, "may", "pass"); }

// While choosing many, the options are a copy of those that are left.
constexpr int least_at = 5, most_at = 6, picked_at = 7;

/// Moves the answer, at the top of the stack, from the options that are left to those picked.
void take_pick(lua_State* lua, std::size_t item) {
    if (auto* const left = static_cast<CardList*>(lua_touserdata(lua, options_at))) {
        CardId *const cards = left->cards(), *const end = cards + left->size;
        // Copies that were not offered may lie before it.
        CardId* const card = std::find(cards + item, end, id<CardId>(handle_at(lua, -1).id));
        std::copy(card + 1, end, card);
        --left->size;
    } else {
        const auto count = static_cast<lua_Integer>(lua_rawlen(lua, options_at));
        for (auto at = static_cast<lua_Integer>(item) + 1; at <= count; ++at) {
            lua_rawgeti(lua, options_at, at + 1);
            lua_rawseti(lua, options_at, at);
        }
    }
    lua_rawseti(lua, picked_at, static_cast<lua_Integer>(lua_rawlen(lua, picked_at)) + 1);
}

/// False when the player is done.
bool take_posed_pick(lua_State* lua) {
    if (answer_is_stop(Engine::of(lua))) return false;
    push_answer(lua, LUA_OK, options_at);
    take_pick(lua, Engine::of(lua).answered_item());
    return true;
}

int go_on_picking(lua_State* lua, int status, lua_KContext manner) {
    if (status == LUA_YIELD && !take_posed_pick(lua)) return 1;
    const auto* const cards = static_cast<const CardList*>(lua_touserdata(lua, options_at));
    for (;;) {
        const auto picked = static_cast<lua_Integer>(lua_rawlen(lua, picked_at));
        const std::size_t left = cards ? cards->size : lua_rawlen(lua, options_at);
        if (picked == lua_tointeger(lua, most_at) || left == 0) return 1;
        const lua_Integer least = lua_tointeger(lua, least_at);
        const auto count = [](lua_Integer number) { return static_cast<std::uint32_t>(number); };
        const lua_Integer most =
            std::min(lua_tointeger(lua, most_at), picked + static_cast<lua_Integer>(left));
        const Question question{
            .seat = id<Seat>(handle_at(lua, 1).id),
            .prompt = script::string_at(lua, prompt_at),
            .stop = picked >= least ? "done" : "",
            .manner = static_cast<Manner>(manner),
            .picking = {count(picked), count(least), count(most), (manner & ordering) != 0}};
        if (cards && push_unwatched_answer(lua, question.seat, options_at,
                                           question.stop.empty() ? 0 : 1, question.manner)) {
            if (lua_isnil(lua, -1)) break;
            take_pick(lua, Engine::of(lua).answer());
        } else if (!put_question(lua, question)) {
            return lua_yieldk(lua, 0, manner, continuation<go_on_picking>);
        } else if (!take_posed_pick(lua)) {
            break;
        }
    }
    lua_settop(lua, picked_at);
    return 1;
}

/// Replaces the options with a copy, and returns how many there are.
std::int64_t copy_options(lua_State* lua, const char* call) {
    self_of(lua, Object::player, "p", call);
    expect_prompt(lua, call);
    const ItemList items = ItemList(lua, options_at, call, "a list or zone of options").in_order();
    expect_few_options(items.size());
    lua_settop(lua, settings_at);
    if (items.are_cards()) {
        Engine::of(lua).objects().push_card_list(lua, items.cards(), items.size());
    } else {
        lua_createtable(lua, static_cast<int>(items.size()), 0);
        items.append_to_top();
    }
    lua_replace(lua, options_at);
    return static_cast<std::int64_t>(items.size());
}

int begin_picking(lua_State* lua, std::int64_t least, std::int64_t most, Manner more = {}) {
    lua_settop(lua, settings_at);
    const int manner = manner_of(lua) | more;
    lua_pushinteger(lua, least);
    lua_pushinteger(lua, most);
    Engine::of(lua).objects().push_list(lua, least);
    return go_on_picking(lua, LUA_OK, manner);
}

int player_choose_many(lua_State* lua) {
    const std::int64_t count = copy_options(lua, "choose_many");
    std::int64_t least = 0, most = count;
    if (lua_type(lua, settings_at) == LUA_TNUMBER) {
        least = most = whole_at(lua, settings_at, "choose_many");
    } else if (lua_istable(lua, settings_at) && lua_rawlen(lua, settings_at) == 2) {
        lua_rawgeti(lua, settings_at, 1);
        lua_rawgeti(lua, settings_at, 2);
        least = whole_at(lua, -2, "min");
        most = whole_at(lua, -1, "max", least);
    } else if (has_settings(lua, settings_at, "choose_many", many_options)) {
        if (push_setting(lua, settings_at, "min")) least = whole_at(lua, -1, "min");
        if (push_setting(lua, settings_at, "max")) most = whole_at(lua, -1, "max", least);
    }
    if (least > count) {
        script::fail(fmt::format("{} must choose {} for \"{}\", but has only {} to choose from",
                                 seat_label(id<Seat>(handle_at(lua, 1).id)), least,
                                 script::string_at(lua, prompt_at), count),
                     "say what happens then, e.g. min = math.min(wanted, #options)", Code::no_move);
    }
    return begin_picking(lua, least, most);
}

int player_choose_order(lua_State* lua) {
    const std::int64_t count = copy_options(lua, "choose_order");
    has_settings(lua, settings_at, "choose_order", choice_options);
    return begin_picking(lua, count, count, ordering);
}

// While all choose, the stack holds the answers by seat, then each chooser and their options.
constexpr int answers_at = 5;

int go_on_round_the_table(lua_State* lua, int status, lua_KContext at) {
    const std::string_view prompt = script::string_at(lua, prompt_at);
    const auto manner = static_cast<Manner>(lua_tointeger(lua, settings_at));
    const int top = lua_gettop(lua);
    for (bool answered = status == LUA_YIELD; at < top; at += 2, answered = false) {
        const Question question{.seat = id<Seat>(handle_at(lua, static_cast<int>(at)).id),
                                .prompt = prompt,
                                .options = static_cast<int>(at) + 1,
                                .call = "choose_all",
                                .manner = manner,
                                .simultaneous = true};
        if (answered || !push_unwatched_answer(lua, question.seat, question.options, 0, manner)) {
            if (!answered && !put_question(lua, question)) {
                return lua_yieldk(lua, 0, at, continuation<go_on_round_the_table>);
            }
            push_answer(lua, LUA_OK, question.options);
        }
        lua_rawseti(lua, answers_at, static_cast<lua_Integer>(index(question.seat)) + 1);
        if (lua_gettop(lua) > top) lua_settop(lua, top);
    }
    if (Engine& engine = Engine::of(lua); engine.is_watched()) engine.reveal_choices();
    lua_settop(lua, answers_at);
    return 1;
}

int game_choose_all(lua_State* lua) {
    Engine& engine = game_of(lua, "choose_all");
    expect_prompt(lua, "choose_all");
    Seats choosers = Seats::everyone();
    Manner manner = {};
    if (has_settings(lua, settings_at, "choose_all", all_options)) {
        manner = manner_of(lua);
        if (push_setting(lua, settings_at, "players")) choosers = viewers_at(lua, -1, "players");
    }
    if (choosers == Seats::everyone()) engine.objects().expect_all_players(lua, "choose_all");
    if (lua_gettop(lua) != options_at) lua_settop(lua, options_at);
    luaL_checkstack(lua, engine.players() * 2 + LUA_MINSTACK, nullptr);
    const bool by_function = lua_isfunction(lua, options_at);
    lua_pushinteger(lua, manner);
    engine.objects().push_list_by_seat(lua, engine.players());
    for (int seat = 0; seat < engine.players(); ++seat) {
        if (!choosers.has(id<Seat>(seat))) continue;
        engine.objects().push(lua, id<Seat>(seat));
        lua_pushvalue(lua, options_at);
        if (!by_function) continue;
        engine.objects().push(lua, id<Seat>(seat));
        lua_call(lua, 1, 1);
    }
    return go_on_round_the_table(lua, LUA_OK, answers_at + 1);
}

constexpr Declaration decision_rows[] = {
    {"@alias Option Card|Player|Zone|string|number|boolean|table",
     "A card, player, zone, scalar or table of those. A table's `label` replaces its made-up "
     "label."},
    {"Player:choose(prompt: string, options: Option[]|List, how?: ChoiceOptions): any",
     binding<player_choose>,
     "One of the options. With none, that is `no-move`. Choosing a card never turns it face up."},
    {"Player:may(prompt: string, options: Option[]|List, how?: ChoiceOptions): any",
     binding<player_may>,
     "One of the options, or nil for \"pass\". With none, it is a forced pass."},
    {"Player:choose_many(prompt: string, options: Option[]|List, how?: ManyOptions): List",
     binding<player_choose_many>,
     "A list of options. Each pick is a decision, with the option \"done\" once `min` are picked."},
    {"Player:choose_order(prompt: string, options: Option[]|List, how?: ChoiceOptions): List",
     binding<player_choose_order>,
     "All the options in a list. Each place is a decision, the first place first."},
    {"Game:choose_all(prompt: string, options: Option[]|fun(p: Player): Option[]|List, how?: "
     "AllOptions): table<integer, any>",
     binding<game_choose_all>,
     "Everyone chooses at once, from one list or from what `function(p)` returns, and nobody "
     "learns another's choice until all have chosen. Returns a table by seat, in which `ipairs` "
     "steps over seats that did not choose."},
};

} // namespace

Topic decision_topic() {
    return {"decisions", decision_rows, {choice_options, many_options, all_options}};
}

} // namespace playproof::rules
