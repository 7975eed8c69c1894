#include "rules/cell.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

Row row_of_space(const MapSpec& map, std::size_t space) {
    return {map.board, &map.board->spaces[space], map.spaces[space].label};
}

/// An empty cell has no field, so it is found by its row and by another row's column.
Place place_of_cell(const Cell& cell) {
    if (const Field* own = cell.card->field(cell.field)) return own->place;
    const Field* peer = cell.peer();
    for (const Field& beside : cell.card->fields) {
        if (!peer || beside.place.cell_row == 0 || beside.place.source != peer->place.source)
            continue;
        Place place = beside.place;
        place.cell_column = peer->place.cell_column;
        return place;
    }
    return cell.card->place;
}

} // namespace

const Field* Cell::peer() const {
    for (const Card& other : deck->cards) {
        if (const Field* found = other.field(field)) return found;
    }
    for (const Card& other : deck->spaces) {
        if (const Field* found = other.field(field)) return found;
    }
    return nullptr;
}

std::string Cell::to_text() const {
    if (field != "id" && !peer()) {
        return fmt::format("{} is of \"{}\", where nothing has the field {}", label, deck->id,
                           field);
    }
    // Shards keep the message, so it does not depend on the folder that a command was run in.
    Place place = place_of_cell(*this);
    if (place.source) {
        place.source =
            std::make_shared<Source>(place.source->path().filename(), "", place.source->sheet());
    }
    return fmt::format("the {} of {} is {:.80}{}", field, label,
                       value().is_nothing() ? "empty" : value().to_toml(),
                       place.source ? " (" + place.to_text() + ")" : "");
}

std::optional<Row> row_at(lua_State* lua, int at) {
    const Catalogue& catalogue = Engine::of(lua).catalogue();
    const Handle object = handle_at(lua, at);
    if (object.kind == Object::card) return Row::of(catalogue.face(id<CardId>(object.id)));
    if (object.kind == Object::face) {
        const DieFace& face =
            catalogue.die_faces[static_cast<const RolledFace*>(lua_touserdata(lua, at))->face];
        return Row{catalogue.game->deck(catalogue.dice[face.die].id), face.card, face.label};
    }
    if (object.kind != Object::zone) return std::nullopt;
    const ZoneSpec& zone = catalogue.spec(id<ZoneId>(object.id));
    if (zone.kind != ZoneSpec::Kind::space) return std::nullopt;
    return row_of_space(catalogue.maps[zone.group], zone.member);
}

std::vector<Row> all_rows(const Catalogue& catalogue) {
    std::vector<Row> rows;
    for (const CardFace& face : catalogue.faces) rows.push_back(Row::of(face));
    for (const MapSpec& map : catalogue.maps) {
        for (std::size_t space = 0; space < map.spaces.size(); ++space) {
            rows.push_back(row_of_space(map, space));
        }
    }
    return rows;
}

} // namespace playproof::rules
