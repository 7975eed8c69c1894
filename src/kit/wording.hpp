#pragma once

// Numbers and names in the kit's language, and findings for what has to stay in another.

#include "kit/kit.hpp"

namespace playproof::kit {

bool is_english(std::string_view language);

/// "2,000" in English, where other languages would read that as two.
std::string number_text(const Kit& kit, int number);
/// With the language's decimal sign in place of each point.
std::string decimal_text(const Kit& kit, std::string numbers);
/// "63.5 × 88.9 mm", or "6 sides" for a die.
std::string size_text(const Kit& kit, const Deck& deck);
/// "3–6 players", or empty if the game does not say.
std::string players_text(const Kit& kit);
/// What to call a field or an option. One that stays in the game's language gets a note.
std::string label_text(const Kit& kit, const std::string& name);

/// Adds the phrase to the one note that lists those left in English.
void note_unworded(const Kit& kit, std::string_view phrase);
/// For the game's name and credit, and the names of its components.
void note_untranslated_names(const Kit& kit);
/// For what prints `about` in that language.
void report_untranslated_about(const Kit& kit, const std::string& language);

} // namespace playproof::kit
