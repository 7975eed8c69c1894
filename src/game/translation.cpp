#include "game/translation.hpp"

#include "game/board.hpp"

#include <algorithm>

namespace playproof {
namespace {

/// They are sorted by name as they are read, since a deck may have a word for every card.
const Field* find_word(const Fields& words, const std::string& source) {
    const auto found = std::ranges::lower_bound(words, source, {}, &Field::name);
    return found != words.end() && found->name == source ? &*found : nullptr;
}

} // namespace

std::optional<Field> Translation::field(const Deck& deck, const Card& card,
                                        std::string_view name) const {
    for (const std::string& key : {deck.id + '/' + card.id, deck.id + '/' + card.design, deck.id}) {
        const auto entry = cards.find(key);
        // What is said of a board as a whole is not said of its spaces.
        if (entry == cards.end() || (key == deck.id && as_space(deck, card))) continue;
        if (const Field* found = find_field(entry->second, name)) return *found;
    }
    const Field* source = card.field(name);
    const auto words = values.find(std::string(name));
    if (!source) return std::nullopt;
    // A component of one design gives it its own name.
    if (name == "name" && source->text() == deck.name && deck_names.contains(deck.id) &&
        (words == values.end() || !find_word(words->second, deck.name)))
        return Field{source->name, source->label, deck_names.at(deck.id), source->place};
    if (words == values.end()) return std::nullopt;

    Field translated{source->name, source->label, {}, source->place};
    if (!source->value.is_list()) {
        const Field* word = find_word(words->second, source->text());
        if (!word) return std::nullopt;
        translated.value = word->value;
        translated.place = word->place;
        return translated;
    }
    translated.value = Value::List{};
    for (const Value& item : source->value.list()) {
        const Field* word = find_word(words->second, item.to_text());
        if (!word) return std::nullopt;
        translated.value.push(word->value);
    }
    return translated;
}

} // namespace playproof
