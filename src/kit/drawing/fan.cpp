#include "kit/drawing/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playproof::kit {
namespace {

/// Designs from all through the decks, of the first card's size.
std::vector<face::FacePtr> sample_of(const PrintList& entries, std::size_t most) {
    std::vector<const PrintEntry*> designs;
    for (const PrintEntry& entry : entries) {
        const Deck& first = *entries.front().deck;
        const bool is_alike =
            entry.front->size == entries.front().front->size && entry.deck->kind == first.kind;
        if (is_alike && (designs.empty() || designs.back()->card != entry.card)) {
            designs.push_back(&entry);
        }
    }
    const std::size_t count = std::min(most, designs.size());
    std::vector<face::FacePtr> faces;
    for (std::size_t index = 0; index < count; ++index) {
        faces.push_back(designs[(index * 2 + 1) * designs.size() / (count * 2)]->front);
    }
    return faces;
}

/// Those of `cover` that are among the entries.
std::vector<face::FacePtr> chosen_for_cover(const Kit& kit, const PrintList& entries) {
    std::vector<face::FacePtr> faces;
    for (const Node& name : kit.settings.cover) {
        const auto entry = std::ranges::find_if(entries, [&](const PrintEntry& each) {
            return name.value.text() == each.deck->id ||
                   is_named(*each.deck, *each.card, name.value.text());
        });
        if (entry != entries.end()) faces.push_back(entry->front);
    }
    return faces;
}

} // namespace

void Drawing::fan(const PrintList& entries, std::size_t most, Rect box) {
    auto faces = chosen_for_cover(kit_, entries);
    if (faces.empty()) faces = sample_of(entries, most);
    if (faces.size() > most) faces.resize(most);
    if (faces.empty()) return;
    const Size size = faces.front()->size;
    const double step = most > 3 ? 7 : 13;
    const Length radius = size.width * (most > 3 ? 7.2 : 2.2);
    std::vector<face::Transform> places;
    Rect bounds;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const double degrees = step * (2.0 * index + 1 - static_cast<double>(faces.size())) / 2;
        const double angle = degrees * std::numbers::pi / 180;
        places.push_back(centred_on(faces[index]->size,
                                    {radius * std::sin(angle), radius * (1 - std::cos(angle))},
                                    degrees));
        const Rect covered = places.back().apply(faces[index]->trim());
        bounds = index == 0 ? covered : face::united(bounds, covered);
    }
    const double scale = std::min({1.0, box.width / bounds.width, box.height / bounds.height});
    const auto into_box = face::Transform::move({-bounds.x, -bounds.y})
                              .then(centred_on(bounds.size(), box.centre(), 0, scale));
    for (std::size_t index = 0; index < faces.size(); ++index) {
        component(faces[index], places[index].then(into_box));
    }
}

} // namespace playproof::kit
