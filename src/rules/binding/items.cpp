#include "rules/binding/items.hpp"

#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/binding/known_values.hpp"
#include "rules/binding/printed.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace playproof::rules {
namespace {

[[noreturn]] void fail_as_too_rich(const char* call) {
    script::fail(fmt::format("{} compares one field with one value", call),
                 "for several fields give { kind = \"gold\", value = 2 }; for anything else, a "
                 "function such as function(card) return card.value > 2 end");
}

/// So that a value which no player has yet is nil, while a misspelling is still an error.
bool is_set_somewhere(lua_State* lua, std::string_view name) {
    const std::string& rules = Engine::of(lua).rules_text();
    for (std::size_t at = rules.find(name); at != std::string::npos;
         at = rules.find(name, at + 1)) {
        const std::size_t next = rules.find_first_not_of(' ', at + name.size());
        const bool is_word = at > 0 && !is_name_char(rules[at - 1]);
        if (is_word && next != std::string::npos && (rules[next] == '=' || rules[next] == ','))
            return true;
    }
    return false;
}

/// Pushes the field of the item at `item` that the string at `name` names, and returns its type.
/// A player's may be one of their `state`.
int push_field(lua_State* lua, int item, int name, const char* call) {
    item = lua_absindex(lua, item);
    name = lua_absindex(lua, name);
    if (lua_type(lua, item) != LUA_TTABLE && lua_type(lua, item) != LUA_TUSERDATA) {
        script::fail(fmt::format("{} asks for the field \"{}\" of {}", call,
                                 script::push_text(lua, name), describe(lua, item)),
                     "give a function in place of the field's name");
    }
    const Object kind = handle_at(lua, item).kind;
    // A space's field comes before a call of the same name, such as "path".
    if (kind == Object::zone) {
        const int top = lua_gettop(lua);
        if (lua_getiuservalue(lua, item, 1) == LUA_TTABLE &&
            is_printed_somewhere(lua, top + 1, name)) {
            lua_pushvalue(lua, name);
            const int type = lua_rawget(lua, -2);
            lua_remove(lua, -2);
            if (type != LUA_TNIL || script::string_at(lua, name) != "name") return type;
        }
        lua_settop(lua, top);
    }
    if (kind == Object::player) {
        if (lua_getfield(lua, item, "state") == LUA_TTABLE) {
            lua_pushvalue(lua, name);
            const int type = lua_rawget(lua, -2);
            lua_remove(lua, -2);
            if (type != LUA_TNIL) return type;
        }
        lua_pop(lua, 1);
        luaL_getmetafield(lua, item, "__index");
        lua_pushvalue(lua, name);
        const int type = lua_rawget(lua, -2);
        lua_remove(lua, -2);
        if (type != LUA_TNIL || is_set_somewhere(lua, script::string_at(lua, name))) return type;
        lua_pop(lua, 1);
    }
    lua_pushvalue(lua, name);
    return lua_gettable(lua, item);
}

bool has_only_names(lua_State* lua, int table) {
    bool any = false;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            lua_pop(lua, 2);
            return false;
        }
        any = true;
    }
    return any;
}

} // namespace

std::size_t cards_in_piles(const Engine& engine, ZoneId zone) {
    const PilesSpec& piles = engine.catalogue().piles[engine.catalogue().spec(zone).group];
    std::size_t count = 0;
    for (std::size_t pile = 0; pile < piles.values.size(); ++pile) {
        count += engine.cards_in(piles.pile(pile)).size();
    }
    return count;
}

ItemList::ItemList(lua_State* lua, int at, const char* call, const char* wanted)
    : lua_(lua), at_(at > 0 ? at : lua_absindex(lua, at)) {
    auto* list = static_cast<CardList*>(lua_touserdata(lua, at_));
    const Object kind = list ? static_cast<Object>(list->identity.kind) : Object::none;
    if (kind == Object::zone) {
        engine_ = &Engine::of(lua);
        zone_ = id<ZoneId>(list->identity.id);
        are_cards_ = true;
        cards_ = engine_->cards_in(*zone_).data();
        size_ = engine_->cards_in(*zone_).size();
        if (size_ == 0 && keeps_piles(*engine_, *zone_)) read_piles();
    } else if (kind == Object::card_list) {
        engine_ = &Engine::of(lua);
        are_cards_ = true;
        cards_ = list->cards();
        size_ = list->size;
    } else {
        if (kind == Object::edited_list) {
            lua_getiuservalue(lua, at_, 1);
            lua_replace(lua, at_);
        }
        if (!lua_istable(lua, at_)) {
            if (at_ == 1 && std::string_view(call) != "ipairs") fail_without_colon("zone", call);
            fail_argument(lua, at_, call, wanted);
        }
        read_table();
    }
}

[[gnu::noinline]] void ItemList::read_piles() {
    const PilesSpec& piles = engine_->catalogue().piles[engine_->catalogue().spec(*zone_).group];
    size_ = cards_in_piles(*engine_, *zone_);
    CardList& all = engine_->objects().push_card_list(lua_, size_);
    CardId* next = all.cards();
    for (std::size_t pile = 0; pile < piles.values.size(); ++pile) {
        engine_->fix_order(piles.pile(pile));
        next = std::ranges::copy(engine_->cards_in(piles.pile(pile)), next).out;
    }
    all.size = static_cast<std::uint32_t>(size_);
    cards_ = all.cards();
    zone_.reset();
    lua_replace(lua_, at_);
}

void ItemList::read_table() {
    bool is_sequence = true;
    for (lua_pushnil(lua_); lua_next(lua_, at_) != 0; lua_pop(lua_, 1)) {
        is_sequence = is_sequence && lua_isinteger(lua_, -2) != 0 &&
                      lua_tointeger(lua_, -2) == static_cast<lua_Integer>(size_) + 1;
        ++size_;
    }
    if (is_sequence) return;
    script::push_sorted_keys(lua_, at_);
    const bool is_numbered = lua_rawlen(lua_, at_) > 0;
    const auto keys = static_cast<lua_Integer>(std::exchange(size_, 0));
    for (lua_Integer position = 1; position <= keys; ++position) {
        // Numbers come first. Names beside them, such as the n of table.pack, are no items.
        if (lua_rawgeti(lua_, -1, position) != LUA_TNUMBER && is_numbered) {
            lua_pop(lua_, 1);
            lua_pushnil(lua_);
        } else {
            lua_rawget(lua_, at_);
            ++size_;
        }
        lua_rawseti(lua_, -2, position);
    }
    lua_replace(lua_, at_);
}

ItemList& ItemList::detach() {
    if (!zone_) return *this;
    cards_ = engine_->objects().push_card_list(lua_, cards(), size_).cards();
    zone_.reset();
    lua_replace(lua_, at_);
    return *this;
}

void ItemList::append_to_top() const {
    auto position = static_cast<lua_Integer>(lua_rawlen(lua_, -1));
    for (std::size_t item = 0; item < size_; ++item) {
        push(item);
        lua_rawseti(lua_, -2, ++position);
    }
}

Sublist::Sublist(lua_State* lua, const ItemList& items) : lua_(lua), items_(items), at_(0) {
    if (items.are_cards()) {
        cards_ = &Engine::of(lua).objects().push_card_list(lua, items.size());
    } else {
        push_plain_list(lua, items.size());
        at_ = lua_gettop(lua);
    }
}

void Sublist::add_each(const ItemTest& test, bool wanted) {
    if (!cards_) {
        return test.for_each([&](std::size_t item, bool passes) {
            if (passes == wanted) add(item);
        });
    }
    // Without a branch, since which of them pass is beyond the processor's guessing.
    const CardId* const all = items_.cards().data();
    CardId* next = cards_->cards() + cards_->size;
    test.for_each([&](std::size_t item, bool passes) {
        *next = all[item];
        next += passes == wanted ? 1 : 0;
    });
    cards_->size = static_cast<std::uint32_t>(next - cards_->cards());
}

void Sublist::clear() {
    if (cards_) cards_->size = 0;
    for (; size_ > 0; --size_) {
        lua_pushnil(lua_);
        lua_rawseti(lua_, at_, size_);
    }
}

ItemKey::ItemKey(lua_State* lua, int at, ItemList& items, const char* call)
    : lua_(lua), items_(items), at_(at), type_(lua_type(lua, at)) {
    if (type_ == LUA_TFUNCTION) {
        items.detach();
    } else if (type_ == LUA_TSTRING) {
        if (items.are_cards()) field_ = &Engine::of(lua).objects().field(lua, at);
    } else if (!lua_isnoneornil(lua, at)) {
        fail_argument(lua, at, call, "a field's name or a function");
    }
}

int ItemKey::push(std::size_t item) const {
    if (type_ == LUA_TFUNCTION) lua_pushvalue(lua_, at_);
    items_.push(item);
    if (type_ == LUA_TFUNCTION) lua_call(lua_, 1, 1);
    if (type_ == LUA_TSTRING) {
        push_field(lua_, -1, at_, "the key");
        lua_replace(lua_, -2);
    }
    return lua_type(lua_, -1);
}

ItemTest::ItemTest(lua_State* lua, int at, ItemList& items, const char* call)
    : lua_(lua), items_(items), at_(at) {
    const int top = lua_gettop(lua);
    has_value_ = top > at;
    const int type = lua_type(lua, at);
    if (items.are_cards() && (type == LUA_TSTRING || type == LUA_TTABLE))
        Engine::of(lua).note_test(lua, at);
    if (type == LUA_TSTRING) {
        if (top > at + 1) fail_as_too_rich(call);
        kind_ = Kind::field;
        items.are_cards() ? compare_cells(call) : check_values();
    } else if (type == LUA_TFUNCTION) {
        kind_ = Kind::function;
        items.detach();
    } else if (type == LUA_TNIL) {
        fail_argument(lua, at, call, "a field's name, a function or an item");
    } else if (type == LUA_TTABLE && has_only_names(lua, at)) {
        kind_ = Kind::fields;
        check_values();
    } else if (const Object kind = handle_at(lua, at).kind;
               type == LUA_TTABLE || kind == Object::card_list || kind == Object::edited_list ||
               (kind == Object::zone && items.are_cards())) {
        kind_ = Kind::member;
        members_.emplace(lua, at, call);
    } else if (kind == Object::card && items.are_cards()) {
        kind_ = Kind::card;
        card_ = id<CardId>(handle_at(lua, at).id);
    } else if (type != LUA_TNONE) {
        kind_ = Kind::same;
    }
}

void ItemTest::compare_cells(const char* call) {
    const Engine& engine = Engine::of(lua_);
    const CardField& field = engine.objects().field(lua_, at_);
    identities_ = field.identities.data();
    const int type = lua_type(lua_, at_ + 1);
    if (type == LUA_TSTRING) {
        std::size_t size = 0;
        wanted_ = CardField::identity_of(lua_tolstring(lua_, at_ + 1, &size));
        if (!field.has_text(wanted_)) check_tested_value(lua_, field.name, at_ + 1);
        if (size > longest_interned) return;
    } else if (type == LUA_TNUMBER) {
        wanted_ = CardField::identity_of(lua_tonumber(lua_, at_ + 1));
        if (!field.has_numbers) check_tested_value(lua_, field.name, at_ + 1);
    } else {
        if (type == LUA_TTABLE) fail_as_too_rich(call);
        return;
    }
    kind_ = Kind::cell;
}

/// Of a test that goes through Lua, if its items are printed things.
[[gnu::noinline]] void ItemTest::check_values() const {
    if (!items_.are_cards()) {
        if (items_.size() == 0 || (kind_ == Kind::field && !has_value_)) return;
        items_.push(0);
        const Object kind = handle_at(lua_, -1).kind;
        const bool is_space = kind == Object::zone && lua_getiuservalue(lua_, -1, 1) == LUA_TTABLE;
        lua_pop(lua_, kind == Object::zone ? 2 : 1);
        if (kind != Object::card && kind != Object::face && !is_space) return;
    }
    if (kind_ == Kind::field)
        return check_tested_value(lua_, script::string_at(lua_, at_), at_ + 1);
    for (lua_pushnil(lua_); lua_next(lua_, at_) != 0; lua_pop(lua_, 1)) {
        check_tested_value(lua_, script::string_at(lua_, -2), lua_gettop(lua_));
    }
}

bool ItemTest::by_lua(std::size_t item) const {
    if (kind_ == Kind::all) return true;
    if (kind_ == Kind::card) return items_.cards()[item] == card_;
    if (kind_ == Kind::function) {
        lua_pushvalue(lua_, at_);
        items_.push(item);
        lua_call(lua_, 1, 1);
        const bool passed = lua_toboolean(lua_, -1) != 0;
        lua_pop(lua_, 1);
        return passed;
    }
    items_.push(item);
    const int at = lua_gettop(lua_);
    const bool passed = passes(at);
    lua_settop(lua_, at - 1);
    return passed;
}

bool ItemTest::passes(int item) const {
    if (kind_ == Kind::member) {
        for (std::size_t member = 0; member < members_->size(); ++member) {
            members_->push(member);
            if (lua_rawequal(lua_, item, -1) != 0) return true;
            lua_pop(lua_, 1);
        }
        return false;
    }
    if (kind_ == Kind::fields) {
        bool all = true;
        for (lua_pushnil(lua_); lua_next(lua_, at_) != 0; lua_pop(lua_, 2)) {
            push_field(lua_, item, -2, "the test");
            all = all && lua_rawequal(lua_, -1, -2) != 0;
        }
        return all;
    }
    const bool is_scalar = lua_type(lua_, item) < LUA_TTABLE;
    if (kind_ == Kind::same && lua_type(lua_, at_) == LUA_TNUMBER &&
        handle_at(lua_, item).kind == Object::face) {
        script::fail(fmt::format("{} is compared with a number", describe(lua_, item)),
                     R"(name the field too, as in faces:count("value", 6))");
    }
    if (kind_ == Kind::same || (is_scalar && !has_value_))
        return lua_rawequal(lua_, item, at_) != 0;
    push_field(lua_, item, at_, "the test");
    return has_value_ ? lua_rawequal(lua_, -1, at_ + 1) != 0 : lua_toboolean(lua_, -1) != 0;
}

bool is_below(lua_State* lua, int first, int second, const char* call) {
    const int type = lua_type(lua, first);
    if (type != lua_type(lua, second) || (type != LUA_TNUMBER && type != LUA_TSTRING)) {
        script::fail(fmt::format("{} cannot compare {} with {}", call, describe(lua, first),
                                 describe(lua, second)),
                     "its key must give a number for every item, or a text for every item");
    }
    return lua_compare(lua, first, second, LUA_OPLT) != 0;
}

} // namespace playproof::rules
