#pragma once

#include "support/sketch.hpp"

namespace playproof::test {

/// A game for two whose deck "cards" is that spreadsheet.
inline Game sheet_game(std::string_view csv, std::string_view rules,
                       std::string_view more_toml = {}, std::string_view scenarios = {}) {
    const Folder folder;
    folder.write("cards.csv", csv);
    folder.write("rules.lua", rules);
    if (!scenarios.empty()) folder.write("scenarios.lua", scenarios);
    folder.write("game.toml", "[game]\nplayers = 2\nrules = 'rules.lua'\n[[deck]]\nid = 'cards'\n"
                              "source = 'cards.csv'\n" +
                                  std::string(more_toml));
    return load_or_fail(folder.path());
}

/// Such as "rules.lua:3: message (hint)".
inline std::string with_file(const table::Fault& fault) {
    const std::string cell = fault.place.cell();
    return fault.place.source->path().filename().string() + ":" +
           (cell.empty() ? std::to_string(fault.place.line) : cell) + ": " + fault.message + " (" +
           fault.hint + ")";
}

/// Plays one game, always taking the last option. Gives its faults, or else its `reason`.
inline std::string how_it_ends(const Game& game) {
    rules::Match match(game, 2);
    match.start(1);
    while (!match.over()) match.choose(match.decision().count() - 1);
    std::string faults;
    for (const table::Fault& fault : match.faults()) faults += with_file(fault) + "\n";
    return faults.empty() ? match.result().reason : faults;
}

} // namespace playproof::test
