#pragma once

#include "game/heading_words.hpp"

namespace playproof::spreadsheet {

using WordKinds = std::initializer_list<Words>;

/// Lower case and without accents: "CardCount (Qté)" gives card, count, qte. "#" is a word.
std::vector<std::string> words_of(std::string_view heading);
bool is_among(const std::string& word, WordKinds kinds);
bool has_word(std::string_view heading, WordKinds kinds);
/// Short, and with a word that headings commonly have.
bool is_usual_heading(std::string_view label);

} // namespace playproof::spreadsheet
