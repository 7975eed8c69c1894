#include "layout/layouts.hpp"

#include "layout/compose/cache.hpp"

namespace playproof::layout {

namespace {

void find_tracks(const std::vector<Element>& elements, TrackUses& uses) {
    for (const Element& element : elements) {
        find_tracks(element.children, uses);
        if (element.type != &track_element()) continue;
        uses.any = true;
        const Node& counter = *element.keys.find("counter");
        const std::string name = counter.value.to_text();
        // One that is drawn only for some cards may be for a counter that only a variant has.
        if (name.find('{') == std::string::npos && !element.keys.find("when"))
            uses.named.emplace_back(name, counter.place);
    }
}

} // namespace

TrackUses check_layouts(const Game& game, Diagnostics& diagnostics) {
    TrackUses tracks;
    LayoutCache cache(game);
    std::set<const LoadedLayout*> seen;
    Diagnostics found;
    const auto check = [&](const LayoutRef& layout, const Deck& deck) {
        const LoadedLayout& loaded = cache.layout(layout, deck);
        if (!seen.insert(&loaded).second) return;
        found.append(loaded.mistakes);
        if (loaded.layout) find_tracks(loaded.layout->elements, tracks);
    };
    for (const Deck& deck : game.decks) {
        for (const Card& card : deck.cards) {
            check(card.layout, deck);
            if (card.back) check(*card.back, deck);
            const Field* counter = deck.track.empty() ? nullptr : card.field("track");
            if (counter) tracks.named.emplace_back(counter->text(), counter->place);
        }
    }
    found.drop_repeats();
    diagnostics.append(found);
    tracks.any = tracks.any || !tracks.named.empty();
    return tracks;
}

} // namespace playproof::layout
