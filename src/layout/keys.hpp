#pragma once

#include "base/value.hpp"

#include <span>

namespace playproof::layout {

struct Key;
using Keys = std::span<const Key>;

/// The form that a key's value must have.
struct Form {
    std::string_view wanted;  ///< "a length"
    std::string_view example; ///< as typed in TOML
    bool (*accepts)(const Value& value) = nullptr;
    /// For a value that may be a table: what it is called, and its keys.
    std::string_view table;
    Keys (*table_keys)() = nullptr;
    /// A string here is an expression, without braces.
    bool is_expression = false;
    /// An expression that gives nothing here is no surprise.
    bool may_be_empty = false;
};

struct Key {
    std::string_view name;
    const Form* form = nullptr;
    std::string_view choices; ///< separated by spaces; a list may hold several

    std::vector<std::string> choice_list() const;
    bool accepts(const Value& value) const;
    /// What to write instead of a value that it does not accept.
    std::string hint_for(const Value& value) const;
};

namespace form {
extern const Form name, text, texts, expression, choice, choices, flag, number, positive, fraction,
    length, lengths, sides, box, size, colour, paint, points, path, view;
} // namespace form

/// Those of every element, its panel's included.
Keys common_keys();
/// Those that `[style]` and groups hand down.
Keys style_keys();

const Key* find_key(Keys keys, std::string_view name);

} // namespace playproof::layout
