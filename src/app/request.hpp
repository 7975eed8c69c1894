#pragma once

#include "game/variant.hpp"
#include "spreadsheet/card_table.hpp"

namespace playproof::app {

/// The game and the flags that all jobs share.
struct Request {
    fs::path game; ///< as typed
    Selection selection;
    spreadsheet::ReadOptions table;
    /// How finished cards given as GAME are read, by the keys that a deck would have for it.
    Value::Map finished;
    std::optional<fs::path> output;
    std::optional<int> players;
    std::optional<std::int64_t> games; ///< per player count; each job has its own default
    std::uint64_t seed = 1;
    int jobs = 1;
    bool strict = false;
    bool confine = false; ///< refuse files from outside the game's folder
    bool json = false;    ///< only the JSON of the outcome will be used
    bool colour = false;  ///< for the text that goes to stdout
};

/// What a job has to say, in both forms. The command line adds "format" and "findings".
struct Outcome {
    std::string text;
    Value json = Value::Map{};
};

} // namespace playproof::app
