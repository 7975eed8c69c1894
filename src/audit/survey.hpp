#pragma once

// A deck as columns, and what each column is for. The rest of the audit starts from this.

#include "audit/must/must.hpp"

#include <unordered_map>
#include <unordered_set>

namespace playproof::audit {

enum class Role : std::uint8_t {
    name,
    number,
    category,  ///< a few short values that repeat, or lists of them
    text,      ///< sentences, or short values that seldom repeat
    reference, ///< ids, files, colour codes and addresses
    table,     ///< each value has keys of its own
};

std::string_view role_name(Role role);

struct FilledCell {
    const Card* card = nullptr;
    const Field* field = nullptr;
};

struct Column {
    std::string name;
    std::string label;
    Role role = Role::text;
    /// It says nothing of what a card does, as with flavour, rarity or an artist.
    bool is_aside = false;
    std::vector<FilledCell> cells;     ///< of the survey's designs, in their order
    std::vector<FilledCell> all_cells; ///< of every card

    /// Null where the card has it blank.
    const Field* of(const Card& card) const;
    /// Whether a word of its name is among these, which are separated by spaces.
    bool is_called(std::string_view words) const;
};

struct Survey {
    const Deck* deck = nullptr;
    /// A card for each row that was written: of the sets that `each` makes, only the first.
    std::vector<const Card*> designs;
    std::vector<Column> columns;
    std::optional<std::size_t> name_at, kind_at;

    const Column* name() const { return name_at ? &columns[*name_at] : nullptr; }
    /// The column that says what sort of card each is, such as `type`.
    const Column* kind() const { return kind_at ? &columns[*kind_at] : nullptr; }
    const Column* column(std::string_view field) const;
};

Survey survey_of(const Deck& deck);

/// The cells that have been questioned, so that one slip is neither told twice nor built on.
struct Doubts {
    std::unordered_set<const Field*> cells;
    /// The common value that a misspelt cell was taken for.
    std::unordered_map<const Field*, std::string> meant;

    /// As it was likely meant, and in lower case; empty for null.
    std::string key_of(const Field* field) const;
};

/// The texts in a value: itself, or the items of a list.
std::vector<std::string_view> texts_in(const Value& value);

} // namespace playproof::audit
