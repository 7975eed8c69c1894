#pragma once

#include <lua.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

// Reads Lua's stack where it lies. Lua's API takes a call for each question about a value, and in a
// decision, a roll or an assignment those calls cost more than the work itself. This knows how Lua
// lays out its memory, so `new_state` holds it to the API's answers before any script runs.

namespace playproof::script {

static_assert(LUA_VERSION_NUM == 504 && LUA_VERSION_RELEASE_NUM > 50400,
              "Slot knows the layout of Lua 5.4, from 5.4.1");

/// A value on the stack or in a list. It moves when either grows, so keep none across a Lua call.
class [[gnu::may_alias]] Slot {
public:
    int type() const { return static_cast<int>(tag_ & 0x0FU); }
    bool is_integer() const { return tag_ == LUA_TNUMBER; }
    lua_Integer integer() const { return value_.integer; }
    /// Tells a table, text or userdata from every other. Null for a number, a boolean or nil.
    const void* address() const { return (tag_ & collectable) != 0 ? value_.object : nullptr; }

    /// The block of a full userdata; null for any other value.
    void* userdata() const {
        if (type() != LUA_TUSERDATA) return nullptr;
        auto* const head = static_cast<UserdataHead*>(value_.object);
        if (head->user_values == 0) return head + 1;
        return reinterpret_cast<char*>(head + 1) + sizeof(void*) + head->user_values * sizeof(Slot);
    }

    /// Every entry of a table that keeps them all in a row, as `{ "a", "b" }` does; some may be
    /// nil. Empty for any other table or value.
    std::span<const Slot> row() const {
        if (type() != LUA_TTABLE) return {};
        const auto* const table = static_cast<const TableHead*>(value_.object);
        if (table->free_node != nullptr) return {};
        const bool is_rounded = (table->flags & size_rounds_up) != 0;
        return {table->row, is_rounded ? std::bit_ceil(table->size) : table->size};
    }

    /// Pushes a copy. There must be room, as for `lua_pushvalue`.
    void push(lua_State* lua) const {
        Slot* const top = thread(lua).top++;
        top->value_ = value_;
        top->tag_ = tag_;
    }

    /// As `lua_gettop`.
    static int count(lua_State* lua) {
        return static_cast<int>(thread(lua).top - *thread(lua).function) - 1;
    }

    /// The value at an index of the stack, or nil above its top. Not for upvalues or the registry.
    static const Slot& at(lua_State* lua, int index) {
        static constexpr Slot nil;
        const ThreadHead& head = thread(lua);
        if (index < 0) return head.top[index];
        return index < head.top - *head.function ? (*head.function)[index] : nil;
    }

private:
    static constexpr unsigned collectable = 0x40, size_rounds_up = 0x80;

    // How Lua's `lua_State`, `Table` and `Udata` begin.
    struct [[gnu::may_alias]] ThreadHead {
        void* next;
        std::uint8_t tag, mark, status, allows_hook;
        std::uint16_t calls;
        Slot* top;
        void* shared;
        Slot* const* function; ///< a `CallInfo` begins with its function's slot
    };
    struct [[gnu::may_alias]] TableHead {
        void* next;
        std::uint8_t tag, mark, flags, node_bits;
        unsigned size;
        const Slot* row;
        void *nodes, *free_node;
    };
    struct [[gnu::may_alias]] UserdataHead {
        void* next;
        std::uint8_t tag, mark;
        std::uint16_t user_values;
        std::size_t size;
        void* metatable;
    };

    static ThreadHead& thread(lua_State* lua) { return *reinterpret_cast<ThreadHead*>(lua); }

    union {
        void* object;
        lua_Integer integer;
    } value_{};
    std::uint8_t tag_ = LUA_TNIL;
};

} // namespace playproof::script
