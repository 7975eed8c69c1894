#pragma once

// What people say of a card in the name of its picture: "fox x3", "fox[face,3]", "fox-back".

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playproof::finished {

enum class NamedSide : std::uint8_t { unsaid, front, back };

struct FileName {
    std::string title; ///< without its count and brackets: "fox-back"
    std::string card;  ///< and without its side: "fox"
    NamedSide side = NamedSide::unsaid;
    /// The side is in brackets, so it cannot be a word of a title, as in "Fight back".
    bool is_side_certain = false;
    std::optional<std::int64_t> count;
};

struct NameWord {
    std::string word; ///< in lower case
    std::string rest; ///< the name without it
};

/// Gaps, digits and capitals part them: "foxBack_01a" has "fox", "back", "01" and "a".
std::vector<NameWord> words_of_name(std::string_view name);
/// Of a name without its ending.
FileName read_file_name(std::string_view stem);
/// Whether a back of that `card` is for every card, as "card back" is.
bool names_no_card(std::string_view card);
/// "fronts" and "backs", as folders are called.
NamedSide side_of_folder(std::string_view name);
/// "card 2" comes before "Card 10".
bool in_natural_order(std::string_view a, std::string_view b);

} // namespace playproof::finished
