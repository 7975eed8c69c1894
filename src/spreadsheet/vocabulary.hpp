#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace playproof::spreadsheet {

/// Words that tables use, in the common European languages and a few others.
enum class Words : std::uint8_t {
    copies,      ///< can only mean how many cards
    count,       ///< how many of something
    amount,      ///< how much of something, or another meaning in some language
    maybe_count, ///< too short or vague to rely on
    filler,      ///< may stand beside a count's name without changing it
    statistic,   ///< a number of the game, never of copies
    title,
    text,
    other_heading,
    total,
    not_a_deck, ///< a sheet's name
};

/// Lower case and without accents: "CardCount (Qté)" gives card, count, qte. "#" is a word.
std::vector<std::string> words_of(std::string_view heading);
bool is_among(const std::string& word, Words kind);
bool has_word(std::string_view heading, Words kind);
/// Short, and with a word that headings commonly have.
bool is_usual_heading(std::string_view text);

} // namespace playproof::spreadsheet
