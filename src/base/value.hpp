#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace playproof {

/// Plain data: a card's field, an option, or a piece of JSON. Maps keep their order.
class Value {
public:
    enum class Kind : std::uint8_t { nothing, flag, whole, decimal, text, list, map };
    struct Entry;
    using List = std::vector<Value>;
    using Map = std::vector<Entry>;

    Value();
    Value(bool flag);
    template <std::integral Whole>
    Value(Whole whole) : Value(Kind::whole, static_cast<std::int64_t>(whole)) {}
    Value(double decimal);
    Value(std::string text);
    Value(std::string_view text);
    Value(const char* text);
    Value(List list);
    Value(Map map);
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    Kind kind() const { return kind_; }
    bool is_nothing() const { return kind_ == Kind::nothing; }
    bool is_flag() const { return kind_ == Kind::flag; }
    bool is_whole() const { return kind_ == Kind::whole; }
    bool is_number() const { return is_whole() || kind_ == Kind::decimal; }
    bool is_text() const { return kind_ == Kind::text; }
    bool is_list() const { return kind_ == Kind::list; }
    bool is_map() const { return kind_ == Kind::map; }

    // Each of these throws std::logic_error for a value of another kind.
    bool flag() const;
    std::int64_t whole() const;
    double number() const;
    const std::string& text() const;
    const List& list() const;
    const Map& map() const;

    /// Null when this is no map, or lacks the key.
    const Value* find(std::string_view key) const;
    /// Nothing when the key or item is absent, so that lookups chain.
    const Value& operator[](std::string_view key) const;
    const Value& operator[](std::size_t index) const;
    /// Both turn a value that is nothing into a map or a list.
    Value& set(std::string_view key, Value value);
    Value& push(Value value);

    /// As a card would print it: text bare, lists joined by commas, nothing as "".
    std::string to_text() const;
    /// As it would be typed in a TOML file.
    std::string to_toml() const;
    /// For messages: "a whole number", "text"...
    std::string_view kind_name() const;

    /// Numbers compare by amount, so 2 equals 2.0.
    bool operator==(const Value& other) const;

private:
    Value(Kind kind, std::int64_t whole);
    void require(Kind kind) const;

    Kind kind_ = Kind::nothing;
    std::int64_t whole_ = 0;
    double decimal_ = 0;
    std::string text_;
    List list_;
    Map map_;
};

struct Value::Entry {
    std::string key;
    Value value;

    bool operator==(const Entry& other) const = default;
};

/// As a key is typed in TOML: in quotes only where it must be.
std::string toml_key(std::string_view key);

/// Reads what was typed on a command line: true, false, a number, else text.
Value guess_value(std::string_view typed);

} // namespace playproof
