#include "play/option_notes.hpp"

#include "base/text.hpp"
#include "play/interactive_game.hpp"
#include "play/option_copies.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::play {
namespace {

using Parts = std::span<const table::OptionPart>;

struct SeenCard {
    const table::ZoneView* zone;
    const table::CardView* card;
};

using SeenCards = std::map<table::CardId, SeenCard>;

SeenCards seen_cards(const table::View& view) {
    SeenCards seen;
    for (const table::ZoneView& zone : view.zones) {
        for (const table::CardView& card : zone.cards) {
            if (card.card) seen[*card.card] = {&zone, &card};
        }
    }
    return seen;
}

const SeenCard* seen_card(const SeenCards& seen, const table::OptionPart& part) {
    if (part.kind != table::OptionPart::Kind::card) return nullptr;
    const auto found = seen.find(table::id<table::CardId>(part.id));
    return found == seen.end() ? nullptr : &found->second;
}

std::string fields_of(const table::Catalogue& catalogue, const SeenCards& seen, Parts parts) {
    if (parts.size() != 1) return {};
    const table::OptionPart& part = parts.front();
    if (const SeenCard* found = seen_card(seen, part)) {
        const Card& card = *catalogue.face(*found->card->card).card;
        return fields_line(*catalogue.game, card.fields, card.title());
    }
    if (part.kind == table::OptionPart::Kind::face) {
        const table::DieFace& face = catalogue.die_faces[part.id];
        // The label of a face without a name is made of its fields.
        return face.card->title() == face.card->id
                   ? ""
                   : fields_line(*catalogue.game, *face.fields, face.label);
    }
    if (part.kind != table::OptionPart::Kind::zone) return {};
    const table::ZoneSpec& zone = catalogue.spec(table::id<table::ZoneId>(part.id));
    if (zone.kind != table::ZoneSpec::Kind::space) return {};
    const table::SpaceSpec& space = catalogue.maps[zone.group].spaces[zone.member];
    return fields_line(*catalogue.game, *space.fields, space.label);
}

/// For each card of the option, where it lies and with what: "seat 2's field [2 Wound]".
std::vector<std::string> whereabouts(const table::MatchState& match, const table::View& view,
                                     const SeenCards& seen, Parts parts) {
    std::vector<std::string> places;
    for (const table::OptionPart& part : parts) {
        const SeenCard* found = seen_card(seen, part);
        places.push_back(
            found ? found->zone->label + table::describe_lying(match, view, *found->card) : "");
    }
    return places;
}

} // namespace

std::vector<OptionNote> option_notes(const table::MatchState& match, const table::View& view) {
    const table::Decision& decision = match.decision();
    const SeenCards seen = seen_cards(view);
    const OptionCopies copies(match, view);
    std::vector<OptionNote> notes;
    std::map<std::string, std::vector<std::size_t>> namesakes;
    for (std::size_t option = 0; option < decision.count(); ++option) {
        const Parts parts = decision.options[option];
        OptionNote note{match.label(option), fields_of(match.catalogue(), seen, parts)};
        namesakes[note.label].push_back(option);
        const std::size_t others = copies.others(parts).size();
        if (others > 0) note.label += fmt::format(" ({} copies)", others + 1);
        notes.push_back(std::move(note));
    }
    for (const auto& [label, options] : namesakes) {
        if (options.size() == 1) continue;
        std::vector<std::vector<std::string>> places;
        for (const std::size_t option : options) {
            places.push_back(whereabouts(match, view, seen, decision.options[option]));
        }
        for (std::size_t part = 0; part < places.front().size(); ++part) {
            const auto has_it = [&](const auto& each) { return part < each.size(); };
            const auto agrees = [&](const auto& each) { return each[part] == places[0][part]; };
            if (!std::ranges::all_of(places, has_it) || std::ranges::all_of(places, agrees))
                continue;
            for (std::size_t at = 0; at < options.size(); ++at) {
                if (!places[at][part].empty()) notes[options[at]].label += ", " + places[at][part];
            }
        }
    }
    return notes;
}

} // namespace playproof::play
