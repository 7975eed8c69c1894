#include "kit/pages/layout_pages.hpp"
#include "kit/pages/own_lines.hpp"

#include <algorithm>

namespace playproof::kit {

Parts score_pad_parts(const Kit& kit, const PrintList& entries) {
    constexpr int most_columns = 8, usual_columns = 4;
    constexpr std::size_t unnamed_rows = 6;
    auto rows = own_lines(kit, kit.settings.score_rows, &Translation::score_rows, "score_rows");
    if (rows.empty()) rows.resize(unnamed_rows);
    const int players = kit.game.players.max;
    PageMaker pad(kit, entries, kit.settings.layouts.score_pad, "the score pad");
    pad.set("columns", players > 0 ? std::min(players, most_columns) : usual_columns);
    return {{.pages = pad.pages({{"rows", Value::List(rows.begin(), rows.end())}}),
             .advice = kit.say("Plain paper; a table a game.")}};
}

} // namespace playproof::kit
