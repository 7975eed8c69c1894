#include "base/value.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace playproof {
namespace {

const Value& absent() {
    static const Value nothing;
    return nothing;
}

std::string_view name_of(Value::Kind kind) {
    constexpr std::array<std::string_view, 7> names{
        "nothing", "true or false", "a whole number", "a number", "text", "a list", "a table"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string toml_string(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') {
            out += '\\';
            out += c;
        } else if (c == '\n') {
            out += "\\n";
        } else if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
            out += fmt::format("\\u{:04X}", static_cast<int>(c));
        } else {
            out += c;
        }
    }
    return out + '"';
}

} // namespace

std::string toml_key(std::string_view key) {
    const bool bare = std::ranges::all_of(key, [](char c) { return is_name_char(c) || c == '-'; });
    return bare && !key.empty() ? std::string(key) : toml_string(key);
}

Value::Value() = default;
Value::Value(Kind kind, std::int64_t whole) : kind_(kind), whole_(whole) {}
Value::Value(bool flag) : Value(Kind::flag, flag ? 1 : 0) {}
Value::Value(double decimal) : kind_(Kind::decimal), decimal_(decimal) {}
Value::Value(std::string text) : kind_(Kind::text), text_(std::move(text)) {}
Value::Value(std::string_view text) : Value(std::string(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(List list) : kind_(Kind::list), list_(std::move(list)) {}
Value::Value(Map map) : kind_(Kind::map), map_(std::move(map)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

void Value::require(Kind kind) const {
    if (kind_ != kind) {
        throw std::logic_error(fmt::format("expected {}, found {}", name_of(kind), kind_name()));
    }
}

bool Value::flag() const {
    require(Kind::flag);
    return whole_ != 0;
}

std::int64_t Value::whole() const {
    require(Kind::whole);
    return whole_;
}

double Value::number() const {
    if (is_whole()) return static_cast<double>(whole_);
    require(Kind::decimal);
    return decimal_;
}

const std::string& Value::text() const {
    require(Kind::text);
    return text_;
}

const Value::List& Value::list() const {
    require(Kind::list);
    return list_;
}

const Value::Map& Value::map() const {
    require(Kind::map);
    return map_;
}

const Value* Value::find(std::string_view key) const {
    const auto found = std::ranges::find(map_, key, &Entry::key);
    return found == map_.end() ? nullptr : &found->value;
}

const Value& Value::operator[](std::string_view key) const {
    const Value* found = find(key);
    return found ? *found : absent();
}

const Value& Value::operator[](std::size_t index) const {
    return index < list_.size() ? list_[index] : absent();
}

Value& Value::set(std::string_view key, Value value) {
    if (is_nothing()) kind_ = Kind::map;
    require(Kind::map);
    const auto found = std::ranges::find(map_, key, &Entry::key);
    if (found == map_.end()) {
        map_.push_back({std::string(key), std::move(value)});
    } else {
        found->value = std::move(value);
    }
    return *this;
}

Value& Value::push(Value value) {
    if (is_nothing()) kind_ = Kind::list;
    require(Kind::list);
    list_.push_back(std::move(value));
    return *this;
}

std::string Value::to_text() const {
    if (is_nothing() || is_text()) return text_;
    if (is_flag()) return flag() ? "true" : "false";
    if (is_whole()) return std::to_string(whole_);
    if (is_number()) return fmt::format("{:.15g}", decimal_);
    std::vector<std::string> parts;
    parts.reserve(list_.size() + map_.size());
    for (const Value& item : list_) parts.push_back(item.to_text());
    for (const auto& [key, value] : map_) parts.push_back(key + ": " + value.to_text());
    return join(parts, ", ");
}

std::string Value::to_toml() const {
    if (is_nothing() || is_text()) return toml_string(text_);
    if (!is_list() && !is_map()) return to_text();
    std::vector<std::string> parts;
    parts.reserve(list_.size() + map_.size());
    for (const Value& item : list_) parts.push_back(item.to_toml());
    for (const auto& [key, value] : map_) parts.push_back(toml_key(key) + " = " + value.to_toml());
    return is_list() ? "[" + join(parts, ", ") + "]" : "{ " + join(parts, ", ") + " }";
}

std::string_view Value::kind_name() const { return name_of(kind_); }

bool Value::operator==(const Value& other) const {
    if (kind_ != other.kind_) return is_number() && other.is_number() && number() == other.number();
    return whole_ == other.whole_ && decimal_ == other.decimal_ && text_ == other.text_ &&
           list_ == other.list_ && map_ == other.map_;
}

Value guess_value(std::string_view typed) {
    if (typed == "true" || typed == "false") return typed == "true";
    if (const auto whole = parse_whole(typed)) return *whole;
    if (const auto number = parse_number(typed)) return *number;
    return typed;
}

} // namespace playproof
