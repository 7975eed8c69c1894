#include "bots/view/seat_view.hpp"

#include "base/text.hpp"
#include "script/library.hpp"
#include "script/values.hpp"

#include <fmt/core.h>

#include <algorithm>

// The calls that a view's piles, boards and spaces have. They answer as those of the rules do.

namespace playproof::bots {

using namespace rules;
using script::fail;

struct ViewCalls {
    /// What a call was made on.
    struct Self {
        SeatView& view;
        Node node;
        const ZoneSpec* spec; ///< null for a board
    };

    /// `kind` is nothing for a board.
    static Self self_of(lua_State* lua, std::optional<ZoneSpec::Kind> kind, const char* call) {
        auto& view = static_cast<SeatView&>(LazyTables::of(lua));
        if (const std::optional<Node> node = LazyTables::node_at(lua, 1)) {
            if (!kind && node->kind == SeatView::board) return {view, *node, nullptr};
            if (node->kind == SeatView::zone) {
                const ZoneSpec& spec = view.catalogue_.spec(view.zone_of(*node));
                if (spec.kind == kind) return {view, *node, &spec};
            }
        }
        fail(fmt::format("{} is called with a dot, and needs a colon", call),
             fmt::format("write :{}(...)", call));
    }

    static int tops(lua_State* lua) {
        const auto [view, node, spec] = self_of(lua, ZoneSpec::Kind::piles, "tops");
        const PilesSpec& piles = view.catalogue_.piles[spec->group];
        const MatchState match = view.match_for(node);
        view.push_list(lua, 0);
        lua_Integer count = 0;
        for (std::size_t pile = 0; pile < piles.values.size(); ++pile) {
            const std::size_t size = match.table().zone(piles.pile(pile)).cards.size();
            if (size == 0) continue;
            view.push(lua,
                      SeatView::child(view.node_for(node, piles.pile(pile)), SeatView::card, size));
            lua_rawseti(lua, -2, ++count);
        }
        return 1;
    }

    static bool is_given(lua_State* lua, const Value& value) {
        if (value.is_text())
            return lua_type(lua, 2) == LUA_TSTRING && script::string_at(lua, 2) == value.text();
        script::push_value(lua, value);
        const bool is_equal = lua_rawequal(lua, -1, 2) != 0;
        lua_pop(lua, 1);
        return is_equal;
    }

    static int pile(lua_State* lua) {
        const auto [view, node, spec] = self_of(lua, ZoneSpec::Kind::piles, "pile");
        const PilesSpec& piles = view.catalogue_.piles[spec->group];
        lua_settop(lua, 2);
        if (lua_istable(lua, 2)) {
            lua_getfield(lua, 2, piles.by.c_str());
            lua_replace(lua, 2);
        }
        for (std::size_t pile = 0; pile < piles.values.size(); ++pile) {
            if (!is_given(lua, piles.values[pile])) continue;
            view.push_zone(lua, view.match_for(node), node, piles.pile(pile));
            return 1;
        }
        const std::string_view given = script::push_text(lua, 2);
        std::vector<std::string> known;
        for (const Value& value : piles.values) known.push_back(value.to_text());
        fail(fmt::format("\"{}\" has no pile for \"{:.80}\", since no card has that {}", spec->name,
                         given, piles.by),
             suggest(given, known));
    }

    static int empty_piles(lua_State* lua) {
        const auto [view, node, spec] = self_of(lua, ZoneSpec::Kind::piles, "empty_piles");
        const PilesSpec& piles = view.catalogue_.piles[spec->group];
        const MatchState match = view.match_for(node);
        lua_Integer count = 0;
        for (std::size_t pile = 0; pile < piles.values.size(); ++pile) {
            const bool was_laid_out = match.usage().zones[index(piles.pile(pile))].most > 0;
            count += was_laid_out && match.table().zone(piles.pile(pile)).cards.empty() ? 1 : 0;
        }
        lua_pushinteger(lua, count);
        return 1;
    }

    /// The space of that map which the call was given, by itself or by its id.
    static std::size_t given_space(lua_State* lua, const SeatView& view, const MapSpec& map) {
        const std::optional<Node> node = LazyTables::node_at(lua, 2);
        if (node && node->kind == SeatView::zone) {
            const std::size_t space = index(view.zone_of(*node)) - index(map.first_zone);
            if (space < map.spaces.size()) return space;
        }
        if (lua_isstring(lua, 2) == 0) {
            fail(fmt::format("a space of \"{}\" is needed here", map.board->id),
                 "give one of that board's spaces, or its id");
        }
        const std::string_view given = script::string_at(lua, 2);
        const auto found = std::ranges::find(map.spaces, given, &SpaceSpec::id);
        if (found != map.spaces.end()) return static_cast<std::size_t>(found - map.spaces.begin());
        std::vector<std::string> known;
        for (const SpaceSpec& space : map.spaces) known.push_back(space.id);
        fail(fmt::format("\"{}\" has no space \"{:.80}\"", map.board->id, given),
             suggest(given, known));
    }

    static int space(lua_State* lua) {
        const auto [view, node, spec] = self_of(lua, std::nullopt, "space");
        const MapSpec& map = view.catalogue_.maps[node.position];
        view.push_shared(lua, view.node_for(node, map.zone(given_space(lua, view, map))));
        return 1;
    }

    /// A space that a call was made on.
    struct Start : Self {
        const MapSpec& map() const { return view.catalogue_.maps[spec->group]; }
        /// Through the spaces that the call's settings allow.
        const Reach& reach(lua_State* lua) const {
            constexpr int settings = 3, test = 4;
            const ZoneId from = view.zone_of(node);
            if (lua_isnoneornil(lua, settings)) return view.routes_.from(view.catalogue_, from);
            lua_settop(lua, settings);
            if (!lua_istable(lua, settings) ||
                lua_getfield(lua, settings, "through") != LUA_TFUNCTION) {
                fail("the only setting of a way is through, which is a function",
                     "write { through = function(space) return #space == 0 end }");
            }
            const std::size_t count = map().spaces.size();
            auto* const is_open = static_cast<char*>(lua_newuserdatauv(lua, count, 0));
            for (std::size_t space = 0; space < count; ++space) {
                lua_pushvalue(lua, test);
                view.push_shared(lua, view.node_for(node, map().zone(space)));
                lua_call(lua, 1, 1);
                is_open[space] = static_cast<char>(lua_toboolean(lua, -1));
                lua_pop(lua, 1);
            }
            return view.routes_.from(view.catalogue_, from, {is_open, count});
        }
        /// Into the list at the top of the stack.
        void put(lua_State* lua, std::size_t space, lua_Integer position) const {
            view.push_shared(lua, view.node_for(node, map().zone(space)));
            lua_rawseti(lua, -2, position);
        }
    };

    static int neighbours(lua_State* lua) {
        const Start start{self_of(lua, ZoneSpec::Kind::space, "neighbours")};
        const std::vector<std::uint32_t>& links = start.map().spaces[start.spec->member].links;
        start.view.push_list(lua, links.size());
        lua_Integer count = 0;
        for (const std::uint32_t link : links) start.put(lua, link, ++count);
        return 1;
    }

    static int distance(lua_State* lua) {
        const Start start{self_of(lua, ZoneSpec::Kind::space, "distance")};
        const std::size_t to = given_space(lua, start.view, start.map());
        const std::uint16_t steps = start.reach(lua).steps[to];
        steps == Reach::no_way ? lua_pushnil(lua) : lua_pushinteger(lua, steps);
        return 1;
    }

    static int within(lua_State* lua) {
        const Start start{self_of(lua, ZoneSpec::Kind::space, "within")};
        const lua_Number most = luaL_checknumber(lua, 2);
        const Reach& reach = start.reach(lua);
        start.view.push_list(lua, 0);
        lua_Integer count = 0;
        for (const std::uint16_t space : reach.order) {
            if (reach.steps[space] > most) break;
            if (space != start.spec->member) start.put(lua, space, ++count);
        }
        return 1;
    }

    static int path(lua_State* lua) {
        const Start start{self_of(lua, ZoneSpec::Kind::space, "path")};
        std::size_t space = given_space(lua, start.view, start.map());
        const Reach& reach = start.reach(lua);
        if (reach.steps[space] == Reach::no_way) {
            lua_pushnil(lua);
            return 1;
        }
        start.view.push_list(lua, reach.steps[space]);
        for (; space != start.spec->member; space = reach.previous[space]) {
            start.put(lua, space, reach.steps[space]);
        }
        return 1;
    }
};

lua_CFunction zone_call(ZoneSpec::Kind kind, std::string_view name) {
    using script::binding;
    if (kind == ZoneSpec::Kind::piles) {
        if (name == "pile") return binding<ViewCalls::pile>;
        if (name == "tops") return binding<ViewCalls::tops>;
        if (name == "empty_piles") return binding<ViewCalls::empty_piles>;
    } else if (kind == ZoneSpec::Kind::space) {
        if (name == "neighbours" || name == "neighbors") return binding<ViewCalls::neighbours>;
        if (name == "distance") return binding<ViewCalls::distance>;
        if (name == "within") return binding<ViewCalls::within>;
        if (name == "path") return binding<ViewCalls::path>;
    }
    return nullptr;
}

lua_CFunction board_call(std::string_view name) {
    return name == "space" ? script::binding<ViewCalls::space> : nullptr;
}

} // namespace playproof::bots
