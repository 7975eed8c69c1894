#pragma once

// What is particular to a board's spaces: the keys that place and link them, and the steps that
// follow from those.

#include "base/name_index.hpp"
#include "game/deck.hpp"

#include <unordered_map>

namespace playproof {

/// "x", "y", "links", "one_way" or "count": kept in a space's members, not among its fields.
bool is_space_key(std::string_view name);
/// Sets a field of either sort. Refuses a value that does not suit, and then returns false.
bool set_space_field(Space& space, Field field, Diagnostics& diagnostics);

/// Finds the spaces that links name. The board's spaces must not move while it is in use.
class SpaceFinder {
public:
    explicit SpaceFinder(const Deck& board);

    /// By its id, or by the name that its id was made from.
    std::optional<std::size_t> find(const std::string& id) const;
    /// Refuses a link to nowhere, or to the space that it leaves.
    std::optional<std::size_t> follow(const Space& from, const WrittenLink& link,
                                      Diagnostics& diagnostics) const;

private:
    const Deck& board_;
    std::unordered_map<std::string_view, std::size_t> indexes_;
    NameIndex ids_;
};

/// Works out each space's `links` from those that are written.
void link_spaces(Deck& board, Diagnostics& diagnostics);
/// Takes out the spaces of count 0, and the links to them.
void drop_absent_spaces(Deck& board);

/// Null unless the card is one of that component's spaces.
const Space* as_space(const Deck& deck, const Card& card);
/// The fields of its cards, and then of its spaces.
std::vector<std::string> all_field_names(const Deck& deck);

} // namespace playproof
