#pragma once

#include "script/sandbox.hpp"

#include <optional>

// Lua tables that are filled only when they are read. Until then each is an empty table with a
// metatable, and whatever could tell it from a full one fills it first, one level deep.
//
// What a table stands for is kept in its serial number. So it costs no more than an empty table,
// and `pairs` takes such keys in one order, whichever of them was read first.

namespace playproof::bots {

/// What a lazy table stands for. Its members are in the order in which they sort.
struct Node {
    static constexpr std::uint32_t most_places = (1U << 18U) - 1024;

    std::uint32_t decision = 0; ///< how many were made before the one that it was given for
    std::uint32_t place = 0;
    std::uint32_t position = 0; ///< enough for every card, or every option
    std::uint8_t kind = 0;      ///< below 32
};

/// The host of a sandbox that has such tables.
class LazyTables {
public:
    virtual ~LazyTables() = default;

    static LazyTables& of(lua_State* lua) {
        return *static_cast<LazyTables*>(script::Sandbox::of(lua).host());
    }

    /// Nothing for a value that is no lazy table, and never was.
    static std::optional<Node> node_at(lua_State* lua, int at);
    /// With room for that many items and names.
    void push(lua_State* lua, Node node, std::size_t items = 0, int names = 0) const;
    /// The same table every time, until the next decision.
    void push_shared(lua_State* lua, Node node);
    /// A plain list, with the calls of lists.
    void push_list(lua_State* lua, std::size_t room) const;

protected:
    enum class Found : std::uint8_t {
        value, ///< it is pushed, and need not be kept
        /// It is pushed, and is the only table that this one holds. `fill` must then leave it out.
        child,
        unknown, ///< the table has to be filled
    };

    /// Once, before any script runs.
    void open(lua_State* lua);
    /// Tables that the script makes from now on sort after this decision's.
    void begin_decision(lua_State* lua, std::uint32_t decision);

    /// Reads one name of a table that is still empty.
    virtual Found peek(lua_State* lua, Node node, std::string_view name) = 0;
    /// Of a table that is still empty; SIZE_MAX if it has to be filled.
    virtual std::size_t length(Node node) = 0;
    /// `list:has(name, text)` of a list that is still empty; nothing if it has to be filled.
    virtual std::optional<bool> has_item(Node node, std::string_view name,
                                         std::string_view text) = 0;
    /// Fills the table at the top of the stack, which has no metatable.
    virtual void fill(lua_State* lua, Node node, bool has_child) = 0;
    /// Pushes a name that `pairs` leaves out, or nil. See `give_extras`.
    virtual void push_extra(lua_State* lua, Node node, std::string_view name) = 0;

    // For `fill`.

    /// Pops a value into the table below it. A name that is a whole number becomes that number.
    void set(lua_State* lua, const char* name) const;
    void give_list_calls(lua_State* lua) const { give(lua, list_); }
    void give_extras(lua_State* lua) const { give(lua, extras_); }
    /// Pushes the list call of that name, or nil.
    void push_list_call(lua_State* lua, std::string_view name) const;

private:
    struct Metatable {
        int reference = LUA_NOREF;
        const void* address = nullptr;
    };

    static void give(lua_State* lua, const Metatable& metatable) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable.reference);
        lua_setmetatable(lua, -2);
    }
    static Metatable keep(lua_State* lua);
    static void fill_if_empty(lua_State* lua, int at);
    template <bool has_child>
    static int read(lua_State* lua);
    static int write(lua_State* lua);
    static int measure(lua_State* lua);
    static int read_extra(lua_State* lua);
    static int call_on_filled(lua_State* lua);
    static int call_has(lua_State* lua);
    static int use_metatable(lua_State* lua);

    Metatable empty_, with_child_, list_, extras_, numbered_;
    int list_calls_ = LUA_NOREF, shared_ = LUA_NOREF;
    bool has_shared_ = false;
};

} // namespace playproof::bots
