#pragma once

#include "rules/api.hpp"
#include "script/library.hpp"
#include "script/stack.hpp"
#include "table/catalogue.hpp"

#include <bit>
#include <cmath>
#include <span>

namespace playproof::rules {

using namespace table;
using script::binding;
using script::Slot;

/// Lua keeps one copy of each text up to this long.
inline constexpr std::size_t longest_interned = 40;

/// What a userdata stands for. Scripts can make none, so its first bytes can be trusted.
enum class Object : std::uint32_t {
    none,
    player,
    card,
    zone,
    tokens,
    card_list,
    /// A card list that the script wrote to, whose items have moved to a table in its user value.
    edited_list,
    die,
    face,
};

/// What one die showed. Its identity is its own, so that a list can hold two sixes and lose one.
struct RolledFace {
    script::Identity identity;
    std::uint32_t face = 0; ///< in `Catalogue::die_faces`
};

/// A detached list of cards, which follow it in memory. It is far cheaper to make than a table.
struct CardList {
    script::Identity identity;
    std::uint32_t size = 0;

    CardId* cards() { return reinterpret_cast<CardId*>(this + 1); }
};

struct Handle {
    Object kind = Object::none;
    std::uint32_t id = 0;
};

[[gnu::always_inline]] inline Handle handle_at(lua_State* lua, int at) {
    const auto* identity = static_cast<const script::Identity*>(Slot::at(lua, at).userdata());
    return identity ? Handle{static_cast<Object>(identity->kind), identity->id} : Handle{};
}

inline const DieFace& face_at(lua_State* lua, int at, const Catalogue& catalogue) {
    return catalogue.die_faces[static_cast<const RolledFace*>(lua_touserdata(lua, at))->face];
}

/// One field of every card, so that the commonest tests and sums need not go through Lua.
struct CardField {
    // Equal for equal values. Lua keeps one copy of a short text, so its address will do, set
    // among the bits of a NaN, which no number equals.
    static constexpr std::uint64_t no_identity = 0xFFFF'0000'0000'0000;
    static std::uint64_t identity_of(double number) {
        return std::isnan(number) ? no_identity + 1 : std::bit_cast<std::uint64_t>(number + 0.0);
    }
    static std::uint64_t identity_of(const char* interned) {
        return no_identity | reinterpret_cast<std::uintptr_t>(interned);
    }

    std::string name;
    const char* interned_name = nullptr;
    std::vector<std::uint64_t> identities; ///< by CardId
    std::vector<std::int32_t> wholes;      ///< by CardId; empty unless all are such or absent
    bool has_only_numbers = true;          ///< so an identity is its number's bits, or a NaN
    bool has_numbers = false;
    /// The identities of its texts, each in the first free slot from its `slot_of`. Most are free.
    std::vector<std::uint64_t> texts;

    /// Where the text is, or the free slot where it would be.
    std::size_t slot_of(std::uint64_t text) const {
        const std::size_t mask = texts.size() - 1;
        std::size_t slot = ((text * 0x9E37'79B9'7F4A'7C15) >> 40U) & mask;
        while (texts[slot] != text && texts[slot] != 0) slot = (slot + 1) & mask;
        return slot;
    }
    bool has_text(std::uint64_t text) const { return texts[slot_of(text)] == text; }
};

/// `math.random`, from the chance of the game.
void open_chance_functions(lua_State* lua);
/// `print`.
int print_note(lua_State* lua);
/// Each pushes the table of that name in `game`.
void open_counters(lua_State* lua);
void open_teams(lua_State* lua);
void open_dice(lua_State* lua);
void open_boards(lua_State* lua);

/// The name in the registry of the metatable that gives a plain table the list methods.
inline constexpr const char* list_metatable = "list";

/// Like `Objects::push_list`, but needs no `Engine`, so that strategies can share the list calls.
inline void push_plain_list(lua_State* lua, std::size_t room) {
    lua_createtable(lua, static_cast<int>(room), 0);
    luaL_setmetatable(lua, list_metatable);
}

/// Puts the calls of a class, such as "Zone", in the table at the top of the stack.
void set_methods(lua_State* lua, std::string_view owner);
/// Makes it an error to read what that table lacks. `noun` says what it holds.
void forbid_unknown(lua_State* lua, const char* noun);
/// Replaces what reads an object, at the top of the stack, with a metatable that uses it.
void make_metatable(lua_State* lua, const char* name, lua_CFunction write);

/// The Lua side of the game: `game`, and an object for each card, player, zone and token.
class Objects {
public:
    void create(lua_State* lua, const Catalogue& catalogue);

    void push(lua_State* lua, CardId card) const {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, first_card_ + static_cast<int>(index(card)));
    }
    void push(lua_State* lua, Seat seat) const {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, first_player_ + static_cast<int>(index(seat)));
    }
    void push(lua_State* lua, ZoneId zone) const;
    template <typename Id>
    void push(lua_State* lua, std::optional<Id> object) const {
        object ? push(lua, *object) : lua_pushnil(lua);
    }

    /// Pushes an empty list with room for that many cards.
    CardList& push_card_list(lua_State* lua, std::size_t room) const;
    /// Likewise, beginning with those cards.
    CardList& push_card_list(lua_State* lua, std::span<const CardId> cards, std::size_t room) const;
    /// Pushes a list of those seats' players, in turn from `first`.
    void push_players(lua_State* lua, Seats seats, Seat first = {}) const;
    /// Pushes an empty table that has the list methods.
    void push_list(lua_State* lua, std::size_t room) const;
    /// Likewise, for values by seat. `ipairs` steps over the seats that have none.
    void push_list_by_seat(lua_State* lua, int players) const;
    bool is_by_seat(lua_State* lua, int table) const;
    /// Fails if the script has lengthened or shortened `game.players`, which `call` cannot follow.
    void expect_all_players(lua_State* lua, const char* call) const;
    /// Makes a newly declared zone's object, and gives it to its owner or to `game.zones`.
    void declare(lua_State* lua, ZoneId zone) const;

    /// Has the userdata at the top of the stack stand for a space. It stays there.
    void adopt(lua_State* lua, ZoneId space) const;

    bool is_game(lua_State* lua, int at) const { return Slot::at(lua, at).address() == game_; }
    /// Of the field named by the string at that index. Fails if no card has it.
    const CardField& field(lua_State* lua, int name) const;

private:
    void create_cards(lua_State* lua, const Catalogue& catalogue);
    void create_players(lua_State* lua, int players);
    void create_collections(lua_State* lua);
    void create_game(lua_State* lua, const Catalogue& catalogue);

    // References in the registry.
    int first_card_ = 0, first_player_ = 0, zones_ = 0, shared_zones_ = 0;
    int zone_methods_ = 0, zone_metatable_ = 0, list_metatable_ = 0, card_list_metatable_ = 0;
    int by_seat_metatable_ = 0, players_ = 0;
    const void *game_ = nullptr, *by_seat_ = nullptr;
    std::vector<CardField> fields_;
};

} // namespace playproof::rules
