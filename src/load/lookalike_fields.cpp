// Any name is allowed for a field, so `step` among faces that have `steps` would be read as nil.

#include "base/text.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <map>

namespace playproof::load {
namespace {

/// Each lone field is compared with all the others.
constexpr std::size_t most_fields_compared = 200;

template <typename Design>
void note_among(const std::vector<Design>& designs, Diagnostics& diagnostics) {
    std::map<std::string_view, std::size_t> uses;
    for (const Card& design : designs) {
        // A spreadsheet's rows share their headings.
        if (design.place.cell_row > 0) return;
        for (const Field& field : design.fields) ++uses[field.name];
    }
    if (designs.size() < 3 || uses.size() > most_fields_compared) return;
    for (const Card& design : designs) {
        for (const Field& field : design.fields) {
            if (uses[field.name] > 1) continue;
            std::vector<std::string> lacked;
            for (const auto& [name, count] : uses) {
                if (count > 1 && count * 2 >= designs.size() && !design.field(name))
                    lacked.emplace_back(name);
            }
            const auto meant = nearest(field.name, lacked);
            if (!meant) continue;
            diagnostics.note(Code::unknown_field,
                             fmt::format(R"(only "{}" has the field "{}", and it has no "{}")",
                                         design.title(), field.label, *meant),
                             field.place, fmt::format("did you mean \"{}\"?", *meant));
        }
    }
}

} // namespace

void note_lookalike_fields(const Game& game, Diagnostics& diagnostics) {
    for (const Deck& deck : game.decks) {
        note_among(deck.cards, diagnostics);
        note_among(deck.spaces, diagnostics);
    }
}

} // namespace playproof::load
