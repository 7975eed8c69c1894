#include "base/text.hpp"
#include "rules/arguments.hpp"

#include <fmt/core.h>

#include <array>

namespace playproof::rules {
namespace {

struct Pile {
    Engine& engine;
    std::uint32_t token;
    Holder holder;

    std::int64_t count() const { return engine.state.table.tokens_on(token, holder); }
    const Deck& deck() const { return *engine.catalogue.tokens[token]; }
};

std::uint32_t token_of(lua_State* lua, const char* call) {
    return self_of(lua, Object::tokens, "game.tokens.NAME", call);
}

Pile pile_of(lua_State* lua, const char* call) {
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
    const Pile pile = pile_of(lua, "put");
    const std::int64_t count = count_of(lua, "put");
    pile.engine.put_tokens(pile.token, pile.holder, count);
    const std::int64_t in_use = pile.engine.state.usage.tokens[pile.token].in_use;
    if (count == 0 || in_use <= pile.deck().total()) return 0;
    pile.engine.report(lua, Code::token_shortage, [&](Fault& fault) {
        fault.message = fmt::format("{} \"{}\" tokens are in use, but the box has {}",
                                    thousands(in_use), pile.deck().id, pile.deck().total());
        fault.hint = "raise the token's count, or say what players do when they run out";
        fault.deck = pile.deck().id;
    });
    return 0;
}

int tokens_take(lua_State* lua) {
    const Pile pile = pile_of(lua, "take");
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
    const Pile pile = pile_of(lua, "take_all");
    lua_pushinteger(lua, pile.count());
    pile.engine.put_tokens(pile.token, pile.holder, -pile.count());
    return 1;
}

int tokens_on(lua_State* lua) {
    lua_pushinteger(lua, pile_of(lua, "on").count());
    return 1;
}

int tokens_left(lua_State* lua) {
    const Engine& engine = Engine::of(lua);
    const std::uint32_t token = token_of(lua, "left");
    const std::int64_t left =
        engine.catalogue.tokens[token]->total() - engine.state.usage.tokens[token].in_use;
    lua_pushinteger(lua, std::max<std::int64_t>(left, 0));
    return 1;
}

} // namespace

Methods token_methods() {
    using script::binding;
    static constexpr std::array methods = std::to_array<luaL_Reg>({
        {"put", binding<tokens_put>},
        {"take", binding<tokens_take>},
        {"take_all", binding<tokens_take_all>},
        {"on", binding<tokens_on>},
        {"left", binding<tokens_left>},
    });
    return methods;
}

} // namespace playproof::rules
