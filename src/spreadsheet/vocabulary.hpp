#pragma once

#include "game/heading_words.hpp"

namespace playproof::spreadsheet {

/// Lower case and without accents: "CardCount (Qté)" gives card, count, qte. "#" is a word.
std::vector<std::string> words_of(std::string_view heading);
bool is_among(const std::string& word, Words kind);
bool has_word(std::string_view heading, Words kind);
/// Short, and with a word that headings commonly have.
bool is_usual_heading(std::string_view text);

} // namespace playproof::spreadsheet
