#pragma once

#include "app/live/edition.hpp"
#include "rules/match.hpp"
#include "table/log.hpp"

namespace playproof::app {

struct Onlooker {
    std::optional<table::Seat> seat; ///< nothing sees everything
    std::string language;
};

/// The table, log and pending decision for the page, with only what the onlooker may see.
/// The match plays the edition's game; `players` says who sits in each seat.
Value table_scene(Edition& edition, const rules::Match& match, const Onlooker& onlooker,
                  const std::vector<table::LogEntry>& log, const std::vector<std::string>& players);

} // namespace playproof::app
