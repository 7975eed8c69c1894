#pragma once

// A card's words as plain text in the export's language, for a virtual table's tooltips and search.

#include "kit/print_list.hpp"

namespace playproof::exports {

std::string card_title(const kit::Kit& kit, const kit::PrintEntry& entry);
/// Of a die: its value, if it is no more than that, or else its title.
std::string side_name(const kit::Kit& kit, const kit::PrintEntry& entry);
/// What its front says besides the title, a line for each text. An icon is its name in brackets.
/// Fields that are not printed stay out, since they may be the designer's notes.
std::string card_text(const kit::Kit& kit, const kit::PrintEntry& entry);

} // namespace playproof::exports
