#pragma once

#include "game/game.hpp"
#include "table/result.hpp"

// What can be told from a game's scripts without running them.

namespace playproof::rules {

using namespace table;

/// A `script-error` for each of the rules and the scenarios that is not valid Lua.
std::vector<Fault> check_syntax(const Game& game);

/// The lines of the rules that hold code, rising: what `Match::count_lines` can reach.
std::vector<int> code_lines(const Game& game);

struct Citation {
    std::string rule;
    Place place;
};

/// Every `game:rule("...")` whose id is written out, outside comments.
std::vector<Citation> cited_rules(const Game& game);

/// Likewise, the names given to `game:tally`, once each.
std::vector<std::string> tallied_names(const Game& game);

/// Changes with the rules' text, a card's fields or count, an option's value or a limit.
std::string fingerprint(const Game& game);

} // namespace playproof::rules
