#include "play/things.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::play {

using Part = table::OptionPart;

Whereabouts whereabouts_of(const table::MatchState& match, table::ZoneId zone,
                           table::Viewpoint viewer) {
    const std::optional<table::CardId> host = match.table().zone(zone).host;
    if (!host || !viewer.sees(match.table().seeing(*host))) return {zone};
    return {zone, match.catalogue().face_id(*host)};
}

Thing thing_of(const table::MatchState& match, const Part& part, table::Viewpoint viewer) {
    const bool has_text = part.kind == Part::Kind::text || part.kind == Part::Kind::stop;
    Thing thing{part.kind, part.id, part.number, has_text ? table::shortened(part.text) : "",
                table::shortened(part.key)};
    if (part.kind == Part::Kind::zone) {
        thing.where = whereabouts_of(match, table::id<table::ZoneId>(part.id), viewer);
    }
    if (part.kind != Part::Kind::card) return thing;
    const auto card = table::id<table::CardId>(part.id);
    thing.where = whereabouts_of(match, match.table().zone_of(card), viewer);
    thing.position = match.table().position_of(card);
    if (viewer.sees(match.table().seeing(card))) thing.face = match.catalogue().face_id(card);
    return thing;
}

Things things_of(const table::MatchState& match, std::span<const Part> option,
                 table::Viewpoint viewer) {
    constexpr std::size_t most_things = 64;
    Things things;
    for (const Part& part : option.first(std::min(option.size(), most_things))) {
        things.push_back(thing_of(match, part, viewer));
    }
    return things;
}

std::optional<Square> square_of(const Things& option) {
    Square square;
    for (const Thing& thing : option) {
        const bool is_line = thing.kind == Part::Kind::number && thing.number >= 1 &&
                             thing.number <= UINT8_MAX && thing.number == std::floor(thing.number);
        if (is_line && thing.key == "x") square.x = static_cast<int>(thing.number);
        if (is_line && thing.key == "y") square.y = static_cast<int>(thing.number);
        if (thing.kind == Part::Kind::flag && thing.key == "turned") square.turned = thing.id != 0;
    }
    return square.x > 0 && square.y > 0 ? std::optional(square) : std::nullopt;
}

bool is_stop(const Things& option) {
    return option.size() == 1 && option[0].kind == Part::Kind::stop;
}

} // namespace playproof::play
