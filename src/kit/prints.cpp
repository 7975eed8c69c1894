#include "kit/prints.hpp"

#include <array>
#include <set>

namespace playproof::kit {
namespace {

Tray tray_of(const Deck& deck) {
    constexpr Size largest_card{3.5_in, 5.5_in};
    if (deck.kind == ComponentKind::board) return Tray::boards;
    if (deck.kind == ComponentKind::token || deck.shape != Shape::card) return Tray::tokens;
    const bool card_sized =
        sheet::fits(deck.size, largest_card) || sheet::fits(deck.size.turned(), largest_card);
    return deck.kind == ComponentKind::deck || card_sized ? Tray::cards : Tray::aids;
}

void add_prints(Prints& prints, const Job& job, Print print) {
    const auto face = [&](layout::Side side, int copy) {
        return job.composer.face({print.deck, print.card, side, print.language, copy});
    };
    for (int copy = 0; copy < print.card->count; copy += print.count) {
        print.front = face(layout::Side::front, copy);
        print.back = face(layout::Side::back, copy);
        const bool differs =
            print.front->differs_by_copy || (print.back && print.back->differs_by_copy);
        print.count = differs ? 1 : print.card->count;
        prints.push_back(print);
    }
}

} // namespace

std::string tray_name(Tray tray) {
    constexpr std::array names{"cards", "aids", "tokens", "boards"};
    return names.at(static_cast<std::size_t>(tray));
}

Prints gather_prints(const Job& job, const std::vector<const Card*>& cards) {
    const std::set<const Card*> chosen(cards.begin(), cards.end());
    Prints prints;
    for (const std::string& language : job.languages()) {
        const bool is_further = language != job.language();
        for (const Deck& deck : job.game.decks) {
            if (is_further && deck.kind != ComponentKind::aid) continue;
            const Tray tray = is_further && deck.shape == Shape::card ? Tray::aids : tray_of(deck);
            for (const Card& card : deck.cards) {
                if (!chosen.contains(&card) || (is_further && !card.lang.empty())) continue;
                add_prints(prints, job,
                           {&deck, &card, card.lang.empty() ? language : card.lang, tray});
            }
        }
    }
    return prints;
}

int copies_in(const Prints& prints) {
    int copies = 0;
    for (const Print& print : prints) copies += print.count;
    return copies;
}

} // namespace playproof::kit
