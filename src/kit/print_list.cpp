#include "kit/print_list.hpp"

#include "kit/components/dice.hpp"

#include <algorithm>
#include <set>

namespace playproof::kit {
namespace {

ComponentPart part_of(const Deck& deck) {
    constexpr Size largest_card{3.5_in, 5.5_in};
    if (deck.kind == ComponentKind::board) return ComponentPart::boards;
    if (deck.kind == ComponentKind::token || deck.shape != Shape::card || deck.is_standee())
        return ComponentPart::tokens;
    const bool card_sized =
        sheet::fits(deck.size, largest_card) || sheet::fits(deck.size.turned(), largest_card);
    return deck.kind == ComponentKind::deck || card_sized ? ComponentPart::cards
                                                          : ComponentPart::aids;
}

/// One picture on both sides of a figure is one figure, seen from either side.
bool is_mirrored_behind(const Deck& deck, const Card& card) {
    return deck.shape.outline() && card.back && card.layout.is_picture() && !card.layout.extras &&
           card.back->file == card.layout.file;
}

face::FacePtr from_behind(const face::FacePtr& front) {
    const auto mirror =
        face::Transform::scale(-1, 1).then(face::Transform::move({front->size.width, {}}));
    return std::make_shared<const face::Face>(face::Face{
        front->size, front->shape.mirrored(), {{face::FaceItem{front, mirror, face::full_bleed}}}});
}

void add_entries(PrintList& entries, const Kit& kit, PrintEntry entry) {
    const auto face = [&](layout::Side side, int copy) {
        return kit.composer.face_to_hold({entry.deck, entry.card, side, entry.language, copy});
    };
    for (int copy = 0; copy < entry.card->count; copy += entry.count) {
        entry.front = face(layout::Side::front, copy);
        entry.back = is_mirrored_behind(*entry.deck, *entry.card) ? from_behind(entry.front)
                                                                  : face(layout::Side::back, copy);
        const bool differs =
            entry.front->differs_by_copy || (entry.back && entry.back->differs_by_copy);
        entry.count = differs ? 1 : entry.card->count;
        entries.push_back(entry);
    }
}

void add_die(PrintList& entries, const Kit& kit, const Deck& die,
             const std::set<const Card*>& chosen) {
    const auto is_chosen = [&](const Card& face) { return chosen.contains(&face); };
    for (const Card& face : die.cards) {
        if (!die.dice.stickers || die.dice.count == 0 || !is_chosen(face)) continue;
        PrintList sides;
        add_entries(
            sides, kit,
            {&die, &face, face.lang.empty() ? kit.language() : face.lang, ComponentPart::stickers});
        for (PrintEntry& side : sides) {
            side.count *= die.dice.count * stickers_per_side(die);
            side.back = nullptr;
            entries.push_back(std::move(side));
        }
    }
    if (!std::ranges::all_of(die.cards, is_chosen)) return;
    if (auto net = net_entry(kit, die, kit.language())) entries.push_back(std::move(*net));
}

} // namespace

PrintList make_print_list(const Kit& kit, const std::vector<const Card*>& cards) {
    const std::set<const Card*> chosen(cards.begin(), cards.end());
    PrintList entries;
    for (const std::string& language : kit.languages()) {
        const bool is_further = language != kit.language();
        for (const Deck& deck : kit.game.decks) {
            if (is_further && deck.kind != ComponentKind::aid) continue;
            if (deck.kind == ComponentKind::die) {
                add_die(entries, kit, deck, chosen);
                continue;
            }
            const ComponentPart part = is_further && part_of(deck) != ComponentPart::tokens
                                           ? ComponentPart::aids
                                           : part_of(deck);
            for (const Card& card : deck.cards) {
                if (!chosen.contains(&card) || (is_further && !card.lang.empty())) continue;
                add_entries(entries, kit,
                            {&deck, &card, card.lang.empty() ? language : card.lang, part});
            }
        }
    }
    return entries;
}

int copies_in(const PrintList& entries, const Deck* deck) {
    int copies = 0;
    for (const PrintEntry& entry : entries) copies += !deck || entry.deck == deck ? entry.count : 0;
    return copies;
}

} // namespace playproof::kit
