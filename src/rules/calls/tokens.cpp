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

HeldTokens pile_of(lua_State* lua, const char* call) {
    const std::uint32_t token = token_of(lua, call);
    const Handle object = handle_at(lua, 2);
    Holder holder{Holder::Kind::player, object.id};
    if (object.kind == Object::card) {
        holder.kind = Holder::Kind::card;
    } else if (object.kind == Object::zone) {
        holder.kind = Holder::Kind::zone;
    } else if (object.kind != Object::player) {
        fail_argument(lua, 2, call, "a card, zone or player");
    }
    return {Engine::of(lua), token, holder};
}

std::int64_t count_of(lua_State* lua, const char* call) {
    return lua_isnone(lua, 3) ? 1 : whole_at(lua, 3, call);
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

int tokens_take(lua_State* lua) {
    const HeldTokens pile = pile_of(lua, "take");
    const std::int64_t count = count_of(lua, "take");
    if (count > pile.count()) {
        script::fail(fmt::format("{} must be taken from {}, which has {}",
                                 counted(count, fmt::format("\"{}\" token", pile.deck().id)),
                                 describe(lua, 2), pile.count()),
                     "say what happens then; to take what there is, use math.min with :on(...)",
                     Code::ran_out);
    }
    pile.engine.put_tokens(pile.token, pile.holder, -count);
    lua_pushinteger(lua, count);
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
    {"Tokens:on(holder: Holder): integer", binding<tokens_on>, "How many the holder has."},
    {"Tokens:left(): integer", binding<tokens_left>, "How many are still in the box."},
};

} // namespace

Topic token_topic() { return {"tokens", token_rows}; }

} // namespace playproof::rules
