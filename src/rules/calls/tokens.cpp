#include "base/text.hpp"
#include "rules/binding/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

struct HeldTokens {
    Engine& engine;
    std::uint32_t token;
    Holder holder;

    std::int64_t count() const { return engine.table().tokens_on(token, holder); }
    const Deck& deck() const { return *engine.catalogue().tokens[token]; }
};

std::uint32_t token_of(lua_State* lua, const char* call) {
    return self_of(lua, Object::tokens, "game.tokens.NAME", call);
}

HeldTokens pile_of(lua_State* lua, const char* call, int at = 2) {
    const std::uint32_t token = token_of(lua, call);
    const Handle object = handle_at(lua, at);
    Holder holder{Holder::Kind::player, object.id};
    if (object.kind == Object::card) {
        holder.kind = Holder::Kind::card;
    } else if (object.kind == Object::zone) {
        holder.kind = Holder::Kind::zone;
    } else if (object.kind != Object::player) {
        fail_argument(lua, at, call, "a card, zone or player");
    }
    return {Engine::of(lua), token, holder};
}

std::int64_t count_of(lua_State* lua, const char* call, int at = 3) {
    return lua_isnone(lua, at) ? 1 : whole_at(lua, at, call);
}

int tokens_put(lua_State* lua) {
    const HeldTokens pile = pile_of(lua, "put");
    const std::int64_t count = count_of(lua, "put");
    pile.engine.put_tokens(pile.token, pile.holder, count);
    if (count == 0 || pile.engine.tokens_left(pile.token) >= 0) return 0;
    pile.engine.report(lua, Code::token_shortage, [&](Fault& fault) {
        fault.message = fmt::format("{} \"{}\" tokens are in use, but the box has {}",
                                    thousands(pile.engine.usage().tokens[pile.token].in_use),
                                    pile.deck().id, pile.deck().total());
        fault.hint = "raise the token's count, or say what players do when they run out";
        fault.deck = pile.deck().id;
    });
    return 0;
}

/// From the holder that is the second argument.
void take_tokens(lua_State* lua, const HeldTokens& pile, std::int64_t count) {
    if (count > pile.count()) {
        script::fail(fmt::format("{} must be taken from {}, which has {}",
                                 counted(count, fmt::format("\"{}\" token", pile.deck().id)),
                                 describe(lua, 2), pile.count()),
                     "say what happens then; to take what there is, use math.min with :on(...)",
                     Code::ran_out);
    }
    pile.engine.put_tokens(pile.token, pile.holder, -count);
}

int tokens_take(lua_State* lua) {
    const HeldTokens pile = pile_of(lua, "take");
    const std::int64_t count = count_of(lua, "take");
    take_tokens(lua, pile, count);
    lua_pushinteger(lua, count);
    return 1;
}

int tokens_move(lua_State* lua) {
    const HeldTokens from = pile_of(lua, "move"), to = pile_of(lua, "move", 3);
    const std::int64_t count = count_of(lua, "move", 4);
    take_tokens(lua, from, count);
    to.engine.put_tokens(to.token, to.holder, count);
    return 0;
}

int tokens_holders(lua_State* lua) {
    const Engine& engine = Engine::of(lua);
    const std::uint32_t token = token_of(lua, "holders");
    engine.objects().push_list(lua, 0);
    lua_Integer count = 0;
    for (const TokenPile& pile : engine.table().tokens) {
        if (pile.token != token) continue;
        const auto [kind, number] = pile.holder;
        if (kind == Holder::Kind::card) engine.objects().push(lua, id<CardId>(number));
        if (kind == Holder::Kind::zone) engine.objects().push(lua, id<ZoneId>(number));
        if (kind == Holder::Kind::player) engine.objects().push(lua, id<Seat>(number));
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

int tokens_take_all(lua_State* lua) {
    const HeldTokens pile = pile_of(lua, "take_all");
    lua_pushinteger(lua, pile.count());
    pile.engine.put_tokens(pile.token, pile.holder, -pile.count());
    return 1;
}

int tokens_on(lua_State* lua) {
    lua_pushinteger(lua, pile_of(lua, "on").count());
    return 1;
}

int tokens_left(lua_State* lua) {
    const std::int64_t left = Engine::of(lua).tokens_left(token_of(lua, "left"));
    lua_pushinteger(lua, std::max<std::int64_t>(left, 0));
    return 1;
}

constexpr Declaration token_rows[] = {
    {"@class Tokens",
     "One kind of token. Tokens stay on a card, wherever it goes, until they are taken."},
    {"@alias Holder Card|Zone|Player"},
    {"Game.tokens: table<string, Tokens>", "Each kind of token, by its id."},
    {"Tokens:put(holder: Holder, count?: integer)", binding<tokens_put>,
     "Adds that many, or 1. More in use than the box has is `token-shortage`."},
    {"Tokens:take(holder: Holder, count?: integer)", binding<tokens_take>,
     "Takes that many, or 1. More than the holder has is `ran-out`."},
    {"Tokens:take_all(holder: Holder): integer", binding<tokens_take_all>,
     "Takes them all, and returns how many."},
    {"Tokens:move(from: Holder, to: Holder, count?: integer)", binding<tokens_move>,
     "Takes that many, or 1, and puts them on the other holder."},
    {"Tokens:holders(): List", binding<tokens_holders>,
     "All that hold any, in the order in which they came to."},
    {"Tokens:on(holder: Holder): integer", binding<tokens_on>, "How many the holder has."},
    {"Tokens:left(): integer", binding<tokens_left>, "How many are still in the box."},
};

} // namespace

Topic token_topic() { return {"tokens", token_rows}; }

} // namespace playproof::rules
