#pragma once

#include "audit/audit.hpp"
#include "base/diagnostic_output.hpp"
#include "base/text.hpp"
#include "support/support.hpp"

namespace playproof::test {

using Lines = std::vector<std::string>;

/// Ten designs, with one slip of each kind.
inline constexpr std::string_view slipshod_table = R"(Name,Qty,Type,Cost,Attack,Health,Text
Boar,4,Creature,2,2,3,
Piglet,4,Creature,2,2,2,
Bear,4,Creture,4,4,5,
Wolf,4,creature,3,3,3,
Wolf,2,Creature,3,3,2,
Dragon,1,Creature,55,6,6,Flying
Imp,3,Creature,l,1,1,Flyng
Bolt,4,Spell,1,,,Deal 3 damage.
Owl,3,Creature,2,1,,Flying. Draw a crad.
Forest,11,Land,,,,
)";

/// A game of one deck, "main", that is read from a table. `more` follows the deck's own keys.
struct TableGame {
    explicit TableGame(std::string_view table, const std::string& more = "",
                       const Selection& selection = {}) {
        folder.write("cards.csv", table);
        game = load_or_fail(
            folder.write("game.toml", "[[deck]]\nid = 'main'\nsource = 'cards.csv'\n" + more),
            selection);
    }

    Folder folder;
    Game game;
};

/// Each that is no note as "code cell", or with the line where it has no cell, joined by commas.
inline std::string summary_of(const Diagnostics& findings) {
    Lines lines;
    for (const Diagnostic& finding : findings.all()) {
        if (finding.severity == Severity::note) continue;
        const std::string cell = finding.place.cell();
        lines.push_back(name_of(finding.code) + ' ' +
                        (cell.empty() ? std::to_string(finding.place.line) : cell));
    }
    return join(lines, ", ");
}

inline std::string found_in(std::string_view table, const std::string& more = "",
                            const audit::AuditRequest& request = {}) {
    const TableGame made(table, more);
    return summary_of(audit::audit_game(made.game, request).findings);
}

/// Named rows below a heading, from a list of what follows each name, separated by bars.
inline std::string table_of(std::string_view headings, std::string_view rows) {
    std::string table = "name," + std::string(headings) + '\n';
    int number = 0;
    for (const std::string& row : split(rows, '|'))
        table += "Card " + std::to_string(++number) + ',' + row + '\n';
    return table;
}

inline std::string repeated(std::string_view row, int times) {
    return join(Lines(static_cast<std::size_t>(times), std::string(row)), "|") + '|';
}

} // namespace playproof::test
