#pragma once

// What the audit knows of English, which keeps it from calling "cart" a misspelt "card". Words are
// given in lower case.

#include <string>
#include <vector>

namespace playproof::audit {

/// An ordinary word of the list, as it stands.
bool is_plain_english(const std::string& word);
/// Also a name, a British spelling, or a word made by the usual rules, such as "untapped".
bool could_be_english(const std::string& word);
/// Words so usual on cards that they count as common in any English deck.
const std::vector<std::string>& card_game_words();

} // namespace playproof::audit
