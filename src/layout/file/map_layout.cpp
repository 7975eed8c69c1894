#include "base/text.hpp"
#include "game/built_in.hpp"
#include "layout/layouts.hpp"
#include "layout/word_colours.hpp"

#include <set>

namespace playproof::layout {
namespace {

constexpr std::size_t most_sorts_coloured = 40;

/// What the layout colours each space by.
std::set<std::string> sorts_of_space(const Deck& board) {
    std::set<std::string> sorts;
    for (const Space& space : board.spaces) {
        for (const char* field : {"terrain", "region", "kind", "type"}) {
            const Value& sort = space.value(field);
            if (sort.is_text() && sorts.size() < most_sorts_coloured) sorts.insert(sort.text());
            if (!sort.is_nothing()) break;
        }
    }
    return sorts;
}

} // namespace

std::string map_layout_toml(const Deck& board) {
    const std::string layout(built_in_layout_text("map"));
    const std::string heading = "[palette.other]\n";
    const std::string terrains = layout.substr(0, layout.find(heading));
    std::set<std::string> sorts = sorts_of_space(board);
    std::erase_if(sorts, [&](const std::string& sort) {
        return terrains.find('\n' + sort + " = \"#") != std::string::npos;
    });
    return replace_all(layout, heading, heading + palette_lines(sorts));
}

} // namespace playproof::layout
