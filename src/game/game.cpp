#include "game/game.hpp"

#include <algorithm>

namespace playproof {

const Deck* Game::deck(std::string_view deck_id) const {
    const auto found = std::ranges::find(decks, deck_id, &Deck::id);
    return found == decks.end() ? nullptr : &*found;
}

std::string Game::rule_title(std::string_view rule_id) const {
    if (!rulebook) return std::string(rule_id);
    const auto heading = std::ranges::find(rulebook->headings, rule_id, &Heading::id);
    return heading == rulebook->headings.end() ? std::string(rule_id) : heading->title;
}

const Option* Game::option(std::string_view option_name) const {
    const auto found = std::ranges::find(options, option_name, &Option::name);
    return found == options.end() ? nullptr : &*found;
}

const Translation* Game::translation(std::string_view language) const {
    const auto found = std::ranges::find(translations, language, &Translation::language);
    return found == translations.end() ? nullptr : &*found;
}

Value Game::option_values(std::optional<int> player_count) const {
    Value values = Value::Map{};
    for (const Option& each : options) values.set(each.name, each.for_players(player_count));
    return values;
}

int Game::total() const {
    int sum = 0;
    for (const Deck& each : decks) sum += each.in_box ? each.pieces() : 0;
    return sum;
}

} // namespace playproof
