#include "layout/fan.hpp"

#include "kit/drawing/drawing.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

/// Designs from all through the decks, of the first card's size.
std::vector<const PrintEntry*> sample_of(const PrintList& entries, std::size_t most) {
    std::vector<const PrintEntry*> designs, sample;
    for (const PrintEntry& entry : entries) {
        const Deck& first = *entries.front().deck;
        const bool is_alike =
            entry.front->size == entries.front().front->size && entry.deck->kind == first.kind;
        if (is_alike && (designs.empty() || designs.back()->card != entry.card))
            designs.push_back(&entry);
    }
    const std::size_t count = std::min(most, designs.size());
    for (std::size_t index = 0; index < count; ++index)
        sample.push_back(designs[(index * 2 + 1) * designs.size() / (count * 2)]);
    return sample;
}

} // namespace

std::vector<const PrintEntry*> cover_entries(const Kit& kit, const PrintList& entries,
                                             std::size_t most) {
    std::vector<const PrintEntry*> chosen;
    for (const Node& name : kit.settings.cover) {
        const auto entry = std::ranges::find_if(entries, [&](const PrintEntry& each) {
            return name.value.text() == each.deck->id ||
                   is_named(*each.deck, *each.card, name.value.text());
        });
        if (entry != entries.end() && chosen.size() < most) chosen.push_back(&*entry);
    }
    return chosen.empty() ? sample_of(entries, most) : chosen;
}

void Drawing::fan(const PrintList& entries, std::size_t most, Rect box) {
    std::vector<face::FacePtr> faces;
    for (const PrintEntry* entry : cover_entries(kit_, entries, most))
        faces.push_back(entry->front);
    if (faces.empty()) return;
    const layout::Fan hand(std::move(faces), layout::Fan::usual_turn, layout::Fan::usual_step);
    add(hand.drawn(sheet::centred(hand.size_in(box.size(), 1), box.centre()), Theme::muted));
}

} // namespace playproof::kit
