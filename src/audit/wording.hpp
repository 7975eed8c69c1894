#pragma once

// How the audit writes values, numbers and chances, in findings and in reports.

#include "game/card.hpp"

namespace playproof::audit {

/// Whether a first column of that name holds the cards' names, as "Item" or "Building" does.
bool names_a_thing(std::string_view field);

/// On one line, and cut short if it is long.
std::string brief(std::string_view text, std::size_t most_characters = 60);
/// `brief`, between quotes.
std::string in_quotes(std::string_view text);
std::string title_of(const Card& card);
/// To four significant digits, but every digit of a whole number.
std::string number_text(double number);
/// To one decimal, or two digits if it is small.
std::string mean_text(double mean);
/// "82.42%". It is "0%" or "100%" only where that is exact.
std::string chance_text(double chance);

} // namespace playproof::audit
