#include "layout/layouts.hpp"

#include "layout/compose/cache.hpp"

namespace playproof::layout {

namespace {

/// Whether there are any.
bool find_tracks(const std::vector<Element>& elements, TrackUses& uses) {
    bool any = false;
    for (const Element& element : elements) {
        any = find_tracks(element.children, uses) || any;
        if (element.type != &track_element()) continue;
        any = true;
        const Node& counter = *element.keys.find("counter");
        const std::string name = counter.value.to_text();
        // One that is drawn only for some cards may be for a counter that only a variant has.
        if (name.find('{') == std::string::npos && !element.keys.find("when"))
            uses.named.emplace_back(name, counter.place);
    }
    return any;
}

} // namespace

TrackUses check_layouts(const Game& game, Diagnostics& diagnostics) {
    TrackUses tracks;
    LayoutCache cache(game);
    std::map<const LoadedLayout*, bool> has_track;
    Diagnostics found;
    const auto check = [&](const LayoutRef& layout, const Deck& deck, const Card& card) {
        const LoadedLayout& loaded = cache.layout(layout, deck);
        const auto [known, is_new] = has_track.try_emplace(&loaded, false);
        if (is_new) found.append(loaded.mistakes);
        if (is_new && loaded.layout) known->second = find_tracks(loaded.layout->elements, tracks);
        if (known->second) tracks.cards.insert(&card);
    };
    for (const Deck& deck : game.decks) {
        for (const Card& card : deck.cards) {
            check(card.layout, deck, card);
            if (card.back) check(*card.back, deck, card);
            const Field* counter = deck.track.empty() ? nullptr : card.field("track");
            if (counter) tracks.named.emplace_back(counter->text(), counter->place);
        }
    }
    found.drop_repeats();
    diagnostics.append(found);
    tracks.any = !tracks.cards.empty() || !tracks.named.empty();
    return tracks;
}

} // namespace playproof::layout
