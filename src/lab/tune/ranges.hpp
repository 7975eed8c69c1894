#pragma once

#include "game/game.hpp"

namespace playproof::lab {

/// An option, or a "deck/card.field", and the values to try for it.
struct Range {
    std::string name;
    std::vector<Value> values;
};

constexpr std::size_t most_candidates = 1'000;

/// Reads `--vary`: "hand=3..6", "cost=0.5..2:0.5", "remove=risk,gold", or the name alone of an
/// option that has choices or is true or false. Refuses whatever the game cannot take.
std::vector<Range> parse_ranges(const std::vector<std::string>& typed, const Game& game,
                                Diagnostics& diagnostics);

/// Every combination, as settings. The last range changes fastest.
std::vector<Value::Map> combinations(const std::vector<Range>& ranges);

/// A variant that holds the settings, to paste at the end of the game file.
std::string to_variant_toml(const Game& game, const Value::Map& settings);

} // namespace playproof::lab
