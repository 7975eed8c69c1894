#pragma once

// Every key of a game file, a translation or a layout is declared once, as a row. The readers check
// files against the rows, and reference/ writes the schemas and the manual's tables from them.

#include "base/value.hpp"

#include <optional>

namespace playproof {

struct KeySet;

/// The form that a key's value must have.
struct Form {
    std::string_view wanted; ///< for messages: "a length"
    /// For editors, in the notation that reference/schemas.cpp explains: "string | [string]".
    std::string_view schema;
    /// Null where any value will do, or where the code that uses the value judges it.
    bool (*accepts)(const Value& value) = nullptr;
    std::string_view example;      ///< as typed in TOML
    const Form* items = nullptr;   ///< of a list, or of a table whose keys are the user's own
    const KeySet* table = nullptr; ///< for a value that may be a table
};

namespace form {
extern const Form any, text, texts, named_texts, flag, whole, list, table, tables, named_tables;
} // namespace form

// What a row may say after its name, form and sentence, besides the `KeySet` of its table.
/// The only words that it takes, separated by spaces.
struct OneOf {
    std::string_view words;
};
/// Words for an editor to offer, where others are allowed too.
struct SuchAs {
    std::vector<std::string> (*words)() = nullptr;
};
/// The range of a number, or of a length in millimetres.
struct Between {
    double least = 0, most = 0;
};
struct Default {
    Value value;
};
/// What its absence means, where no one value says it.
struct Otherwise {
    std::string_view words;
};
/// It must be given. `example` is a line to add.
struct Needed {
    std::string_view example;
};

struct Key {
    template <typename... Details>
    Key(std::string_view key_name, const Form& key_form, std::string_view sentence,
        const Details&... details)
        : name(key_name), form(&key_form), about(sentence), table(key_form.table) {
        (add(details), ...);
    }

    std::string_view name;
    const Form* form;
    std::string_view about; ///< in Markdown
    const KeySet* table;
    std::vector<std::string> choices;
    SuchAs suggestions;
    std::optional<Between> range;
    Value fallback;
    std::string_view otherwise;
    std::optional<Needed> needed;

private:
    void add(const OneOf& one_of);
    void add(const SuchAs& such_as) { suggestions = such_as; }
    void add(const Between& between) { range = between; }
    void add(const Default& usual) { fallback = usual.value; }
    void add(const Otherwise& absent) { otherwise = absent.words; }
    void add(const Needed& need) { needed = need; }
    void add(const KeySet& keys) { table = &keys; }
};

/// The keys of one kind of TOML table.
struct KeySet {
    std::string_view name; ///< in the schema
    std::vector<Key> keys;
    bool is_open = false; ///< the user may add keys of their own

    const Key* find(std::string_view key_name) const;
    /// Throws std::logic_error for a key that was not declared.
    const Key& at(std::string_view key_name) const;
};

/// The row for `format`, which every kind of file has.
Key format_key(int newest);

} // namespace playproof
