// A manifest has each card's words and a fingerprint of its look. The card is drawn again from the
// words, and the fingerprint tells whether that is just how it was.

#include "game/counts.hpp"
#include "kit/changes/release_notes.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace playproof::kit {
namespace {

/// Today's cards of one deck, for what a manifest does not record: layouts, and where a picture's
/// path starts from.
class DeckModel {
public:
    explicit DeckModel(const Deck& deck) : deck_(deck) {
        for (const Card& card : deck.cards) {
            cards_.emplace(card.id, &card);
            for (const Field& field : card.fields) fields_.emplace(field.name, &field);
        }
    }

    /// `successor` is the id that it has now.
    Card card_from(const ManifestCard& record, const std::string& successor) const {
        const auto kept = cards_.find(successor);
        Card card = kept == cards_.end() ? deck_.cards.front() : *kept->second;
        if (kept == cards_.end() || successor != record.id) card.id = card.design = record.id;
        card.count = 0;
        const Fields today = std::exchange(card.fields, {});
        for (const auto& [name, value] : record.words->fields.map()) {
            const Field* own = find_field(today, name);
            if (!own && fields_.contains(name)) own = fields_.at(name);
            Field field = own ? *own : Field{name, name, {}, deck_.place};
            if (field.value != value) field = {name, field.label, value, field.place};
            card.fields.push_back(std::move(field));
        }
        return card;
    }

private:
    const Deck& deck_;
    std::map<std::string, const Card*> cards_;
    std::map<std::string, const Field*> fields_;
};

void restore_printed(Game& game, const ManifestCard& record, Card& card) {
    const auto translation =
        std::ranges::find(game.translations, record.language, &Translation::language);
    for (Field& field : card.fields) {
        const Value* printed = record.words->printed.find(field.name);
        if (!printed) continue;
        if (translation == game.translations.end()) {
            field.shown = printed->to_text();
        } else {
            set_field(translation->cards[record.deck + '/' + record.id],
                      {field.name, field.label, *printed, field.place});
        }
    }
}

void restore_deck(Game& game, const Deck& today, const Manifest& earlier,
                  const std::vector<CardChangeNote*>& notes) {
    std::map<std::string, std::string> successors;
    for (const CardChangeNote* note : notes) {
        if (note->was->deck == today.id && note->now) successors[note->was->id] = note->now->id;
    }
    const DeckModel model(today);
    std::vector<Card> cards;
    std::map<std::string, std::pair<std::size_t, std::string>> known; // position and first language
    for (const ManifestCard& record : earlier.cards) {
        if (record.deck != today.id || !record.words) continue;
        const auto [at, is_new] = known.try_emplace(record.id, cards.size(), record.language);
        if (is_new) {
            const auto successor = successors.find(record.id);
            cards.push_back(model.card_from(
                record, successor == successors.end() ? record.id : successor->second));
        }
        Card& card = cards[at->second.first];
        if (at->second.second == record.language)
            card.count = std::min(card.count + record.count, most_cards);
        restore_printed(game, record, card);
    }
    std::ranges::find(game.decks, today.id, &Deck::id)->cards = std::move(cards);
}

/// Today's game with the earlier words and options, in the decks that the notes are of.
Game earlier_game(const Game& today, const Manifest& earlier,
                  const std::vector<CardChangeNote*>& notes) {
    Game game = today;
    // So that its layouts may still name today's fields. It is not owned.
    if (!game.written) game.written = std::shared_ptr<const Game>(std::shared_ptr<void>(), &today);
    game.version = earlier.version;
    for (Option& option : game.options) {
        if (const Value* value = earlier.options.find(option.name)) option.value = *value;
    }
    for (const Deck& deck : today.decks) {
        const bool is_noted = std::ranges::any_of(
            notes, [&](const CardChangeNote* note) { return note->was->deck == deck.id; });
        if (is_noted && !deck.cards.empty()) restore_deck(game, deck, earlier, notes);
    }
    return game;
}

void redraw(layout::Composer& composer, CardChangeNote& note) {
    const ManifestCard& was = *note.was;
    const Deck* deck = composer.game().deck(was.deck);
    const Card* card = deck ? deck->card(was.id) : nullptr;
    if (!card) return;
    const bool is_back = note.back_differs && !note.front_differs;
    const face::FacePtr face = composer.face(
        {deck, card, is_back ? layout::Side::back : layout::Side::front, was.language});
    if (!face) return;
    const std::string look = look_of(face);
    const bool is_exact = is_back ? look == was.back || look == was.unnumbered_back
                                  : look == was.front || look == was.unnumbered_front;
    // Without other words it would be today's card again, and a faulty one shows nothing true.
    const bool is_telling =
        !note.fields.empty() && look != look_of(note.new_face) &&
        std::ranges::count(face->findings, Severity::error, &Diagnostic::severity) == 0;
    if (is_exact || is_telling) note.old_face = face;
    note.is_redrawn = !is_exact && is_telling;
}

} // namespace

void find_earlier_faces(const Kit& kit, const Manifest& earlier,
                        const std::vector<CardChangeNote*>& notes) {
    std::vector<CardChangeNote*> recorded = notes;
    std::erase_if(recorded,
                  [](const CardChangeNote* note) { return !note->was || !note->was->words; });
    if (recorded.empty()) return;
    const Game game = earlier_game(kit.game, earlier, recorded);
    layout::Composer composer(game);
    for (CardChangeNote* note : recorded) redraw(composer, *note);
}

} // namespace playproof::kit
