#pragma once

#include "playtest/playtest.hpp"

namespace playproof::report {

/// One counter's line in a table, in `check` and in `balance`.
struct CounterRow {
    const table::CounterSpec* spec = nullptr; ///< at the lowest player count
    bool track_varies = false;                ///< from one player count to another
    // As the playtest's runs.
    std::vector<std::string> ranges; ///< "0 to 38", or for a flag "set in 40%"
    std::vector<bool> is_off_the_track;

    std::string name() const;
    /// "0 to 24", "from 0".
    std::string track() const;
};

/// In the order in which the rules declare them.
std::vector<CounterRow> counter_rows(const playtest::Playtest& playtest);

/// A pile of a `game:piles` that some game emptied.
struct EmptiedPile {
    std::string name;           ///< "supply (Silver)"
    std::vector<double> shares; ///< of games, as the playtest's runs
};

/// The most often emptied first.
std::vector<EmptiedPile> emptied_piles(const playtest::Playtest& playtest);

} // namespace playproof::report
