#include "serve/map_scene.hpp"

#include "play/card_words.hpp"

#include <array>

namespace playproof::serve {
namespace {

/// Each link once. Cells of a grid that touch need no line, unless only one leads to the other.
Value drawn_links(const Deck& board) {
    Value links = Value::List{};
    for (std::size_t from = 0; from < board.spaces.size(); ++from) {
        for (const Link& link : board.spaces[from].links) {
            if (!link.one_way && (link.by_grid || link.to < from)) continue;
            links.push(Value::Map{{"from", from}, {"to", link.to}, {"one_way", link.one_way}});
        }
    }
    return links;
}

} // namespace

Value map_scenes(const play::Names& names) {
    constexpr std::array tilings{"free", "square", "hex"};
    Value maps = Value::List{};
    for (const table::MapSpec& map : names.catalogue().maps) {
        Value spaces = Value::List{};
        for (std::size_t at = 0; at < map.spaces.size(); ++at) {
            const table::SpaceSpec& space = map.spaces[at];
            spaces.push(
                Value::Map{{"zone", table::index(map.zone(at))},
                           {"label", names.zone(map.zone(at))},
                           {"fields", play::fields_line(names, *map.board, map.board->spaces[at])},
                           {"x", space.x},
                           {"y", space.y}});
        }
        maps.push(Value::Map{{"name", names.component(*map.board)},
                             {"tiling", tilings.at(static_cast<std::size_t>(map.board->tiling))},
                             {"spaces", std::move(spaces)},
                             {"links", drawn_links(*map.board)}});
    }
    return maps;
}

} // namespace playproof::serve
