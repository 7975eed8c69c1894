#pragma once

#include "rules/engine.hpp"

namespace playproof::rules {

/// Whether its cards are in its piles, so that it seems empty itself.
inline bool keeps_piles(const Engine& engine, ZoneId zone) {
    return engine.table().zone(zone).sorts &&
           engine.catalogue().spec(zone).kind == ZoneSpec::Kind::piles;
}
std::size_t cards_in_piles(const Engine& engine, ZoneId zone);

/// Reads a zone, a list or a plain table at a stack index alike. A table with gaps or names gives
/// its values in the order of its keys. The index may come to hold a copy.
class ItemList {
public:
    ItemList(lua_State* lua, int at, const char* call, const char* wanted = "a list or zone");

    /// Has chance fix the order of a shuffled zone. Not needed to count or add up.
    ItemList& in_order() {
        if (zone_) engine_->fix_order(*zone_);
        return *this;
    }
    /// Copies a zone, before script runs that might move its cards.
    ItemList& detach();

    std::size_t size() const { return size_; }
    std::optional<ZoneId> zone() const { return zone_; }
    /// If not, they are in a table, which may hold cards too.
    bool are_cards() const { return are_cards_; }
    std::span<const CardId> cards() const { return {cards_, size_}; }

    void push(std::size_t item) const {
        if (are_cards_) return engine_->objects().push(lua_, cards_[item]);
        lua_rawgeti(lua_, at_, static_cast<lua_Integer>(item) + 1);
    }
    /// Adds them all to the list at the top of the stack.
    void append_to_top() const;

private:
    void read_table();
    void read_piles();

    lua_State* lua_;
    Engine* engine_ = nullptr; ///< only for cards: a strategy's lists have none
    int at_;
    std::optional<ZoneId> zone_;
    bool are_cards_ = false;
    const CardId* cards_ = nullptr;
    std::size_t size_ = 0;
};

class ItemTest;

/// A new list of some of the items, pushed when it is made.
class Sublist {
public:
    Sublist(lua_State* lua, const ItemList& items);

    void add(std::size_t item) {
        if (cards_) {
            cards_->cards()[cards_->size++] = items_.cards()[item];
        } else {
            items_.push(item);
            lua_rawseti(lua_, at_, ++size_);
        }
    }
    /// Adds those for which the test gives `wanted`.
    void add_each(const ItemTest& test, bool wanted);
    void clear();
    std::size_t size() const { return cards_ ? cards_->size : static_cast<std::size_t>(size_); }

private:
    lua_State* lua_;
    const ItemList& items_;
    CardList* cards_ = nullptr;
    int at_;
    lua_Integer size_ = 0;
};

/// What to take from each item: a field, a function's result, or the item itself.
class ItemKey {
public:
    ItemKey(lua_State* lua, int at, ItemList& items, const char* call);

    /// Returns its type.
    int push(std::size_t item) const;
    /// Null unless it is a field of cards.
    const CardField* field() const { return field_; }

private:
    lua_State* lua_;
    const ItemList& items_;
    int at_;
    int type_;
    const CardField* field_ = nullptr;
};

/// A test of each item, as the arguments from `at` on give it. Make it before pushing anything.
class ItemTest {
public:
    ItemTest(lua_State* lua, int at, ItemList& items, const char* call);

    bool operator()(std::size_t item) const {
        if (kind_ != Kind::cell) return by_lua(item);
        return identities_[index(items_.cards()[item])] == wanted_;
    }

    /// Calls `visit(item, passes)` for each in turn.
    template <typename Visit>
    void for_each(Visit visit) const {
        const std::size_t size = items_.size();
        if (kind_ != Kind::cell) {
            for (std::size_t item = 0; item < size; ++item) visit(item, by_lua(item));
            return;
        }
        const CardId* const cards = items_.cards().data();
        const std::uint64_t *const identities = identities_, wanted = wanted_;
        for (std::size_t item = 0; item < size; ++item) {
            visit(item, identities[index(cards[item])] == wanted);
        }
    }

private:
    enum class Kind : std::uint8_t { all, cell, card, field, function, fields, same, member };

    void compare_cells(const char* call);
    void check_values() const;
    bool by_lua(std::size_t item) const;
    bool passes(int item) const;

    lua_State* lua_;
    const ItemList& items_;
    int at_;
    bool has_value_ = false;
    Kind kind_ = Kind::all;
    const std::uint64_t* identities_ = nullptr;
    std::uint64_t wanted_ = 0;
    CardId card_{};
    std::optional<ItemList> members_;
};

/// Whether the first value is below the second. Fails unless both are numbers or both texts.
bool is_below(lua_State* lua, int first, int second, const char* call);

} // namespace playproof::rules
