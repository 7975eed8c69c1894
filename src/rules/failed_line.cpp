#include "rules/failed_line.hpp"

#include "base/text.hpp"
#include "script/values.hpp"

#include <algorithm>

namespace playproof::rules {
namespace {

constexpr std::size_t longest_failed_line = 2'000;
constexpr int deepest_brackets = 3;

bool is_reserved_word(std::string_view word) {
    static const std::vector<std::string> words =
        split("and break do else elseif end false for function goto if in local nil not or repeat "
              "return then true until while",
              ' ');
    return std::ranges::binary_search(words, word);
}

} // namespace

FailedLine::FailedLine(lua_State* thread, const lua_Debug& frame, std::string_view text)
    : lua_(thread), frame_(frame), text_(text.substr(0, longest_failed_line)),
      words_(lua_words(text_)) {
    for (std::size_t word = 0; word < words_.size(); ++word) {
        if (words_[word].kind != LuaWord::Kind::name || has_at(word - 1, {".", ":"})) continue;
        const std::optional<Operand> operand = read(word, 0);
        if (operand && !has_at(operand->end, {"="})) operands_.push_back(*operand);
    }
}

bool FailedLine::has_at(std::size_t word, std::initializer_list<std::string_view> any) const {
    return word < words_.size() &&
           std::ranges::any_of(any, [&](std::string_view each) { return words_[word].is(each); });
}

std::string FailedLine::text_of(std::size_t first, std::size_t end) const {
    const std::size_t stop = end < words_.size() ? words_[end].at : text_.size();
    return std::string(trim(text_.substr(words_[first].at, stop - words_[first].at)));
}

int FailedLine::local_named(std::string_view name) const {
    int found = 0;
    for (int number = 1;; ++number) {
        const char* local = lua_getlocal(lua_, &frame_, number);
        if (!local) return found;
        lua_pop(lua_, 1);
        if (local == name) found = number;
    }
}

void FailedLine::push_variable(std::string_view name) {
    if (const int local = local_named(name)) {
        lua_getlocal(lua_, &frame_, local);
        return;
    }
    lua_getinfo(lua_, "f", &frame_);
    const int function = lua_gettop(lua_);
    for (int number = 1;; ++number) {
        const char* upvalue = lua_getupvalue(lua_, function, number);
        if (!upvalue) break;
        if (upvalue == name) return;
        lua_pop(lua_, 1);
    }
    push_global(lua_, std::string(name).c_str());
}

std::optional<Operand> FailedLine::read(std::size_t first, int depth) {
    if (first >= words_.size() || depth > deepest_brackets ||
        lua_checkstack(lua_, LUA_MINSTACK) == 0) {
        return std::nullopt;
    }
    const LuaWord& word = words_[first];
    if (word.kind == LuaWord::Kind::text) {
        script::push_string(lua_, word.text);
    } else if (const auto whole = parse_whole(word.text)) {
        lua_pushinteger(lua_, *whole);
    } else if (word.kind == LuaWord::Kind::name && !is_reserved_word(word.text)) {
        push_variable(word.text);
    } else {
        return std::nullopt;
    }
    Operand operand{first, first + 1, lua_gettop(lua_), word.text};
    // Nothing can be read from a lesser value: if the line tries, that is its fault.
    while (lua_type(lua_, operand.value) >= LUA_TTABLE && has_at(operand.end, {".", "[", ":"})) {
        if (lua_checkstack(lua_, LUA_MINSTACK) == 0 || !step(operand, depth)) return std::nullopt;
        operand.value = lua_gettop(lua_);
    }
    return operand;
}

/// Pushes the value of one more step, if it can.
bool FailedLine::step(Operand& operand, int depth) {
    const std::size_t at = operand.end;
    if (at + 1 >= words_.size()) return false;
    if (has_at(at, {":"})) {
        operand = {operand.first, at + 4, operand.value, "?"};
        return has_at(at + 1, {"top"}) && has_at(at + 3, {")"}) && push_card_of(operand.value, -1);
    }
    if (has_at(at, {"."})) {
        operand.name = words_[at + 1].text;
        operand.end = at + 2;
        script::push_string(lua_, operand.name);
        return push_member(operand, lua_gettop(lua_));
    }
    const std::optional<Operand> key = read(at + 1, depth + 1);
    if (!key || !has_at(key->end, {"]"})) return false;
    operand.name = words_[at + 1].kind == LuaWord::Kind::text ? key->name : "?";
    operand.end = key->end + 1;
    const int holder = operand.value;
    if (!push_member(operand, key->value)) return false;
    if (key->cell && lua_isnil(lua_, -1) && lua_istable(lua_, holder)) {
        operand.cell = key->cell;
        operand.table = holder;
    }
    return true;
}

bool FailedLine::push_member(Operand& operand, int key) {
    const bool is_named = lua_type(lua_, key) == LUA_TSTRING;
    const std::string name(is_named ? script::string_at(lua_, key) : "");
    if (lua_istable(lua_, operand.value)) {
        if (operand.fields_of && is_named) operand.cell = {*operand.fields_of, name};
        operand.fields_of.reset();
        lua_pushvalue(lua_, key);
        lua_rawget(lua_, operand.value);
        return true;
    }
    operand.cell.reset();
    if (!is_named) {
        return lua_tointeger(lua_, key) > 0 &&
               push_card_of(operand.value, lua_tointeger(lua_, key));
    }
    const std::optional<Row> row = row_at(lua_, operand.value);
    if (row && handle_at(lua_, operand.value).kind == Object::zone) {
        lua_getiuservalue(lua_, operand.value, 1);
        if (name == "fields") {
            operand.fields_of = row;
            return true;
        }
        if (!Cell{*row, name}.peer()) return false;
    } else if (luaL_getmetafield(lua_, operand.value, "__index") != LUA_TTABLE) {
        return false;
    }
    lua_pushvalue(lua_, key);
    const bool is_there = lua_rawget(lua_, -2) != LUA_TNIL;
    if (row) operand.cell = {*row, name};
    return is_there || row;
}

/// Of a zone or a list, or nil past its end. -1 is the top.
bool FailedLine::push_card_of(int holder, lua_Integer position) {
    const Engine& engine = Engine::of(lua_);
    const Handle object = handle_at(lua_, holder);
    std::span<const CardId> cards;
    if (object.kind == Object::zone) {
        cards = engine.cards_in(id<ZoneId>(object.id));
    } else if (object.kind == Object::card_list) {
        auto* list = static_cast<CardList*>(lua_touserdata(lua_, holder));
        cards = {list->cards(), list->size};
    } else {
        return false;
    }
    const auto at = static_cast<std::size_t>(position < 0 ? std::ssize(cards) : position) - 1;
    at < cards.size() ? engine.objects().push(lua_, cards[at]) : lua_pushnil(lua_);
    return true;
}

} // namespace playproof::rules
