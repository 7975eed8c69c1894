#pragma once

#include "play/known_scores.hpp"
#include "serve/preview.hpp"
#include "table/log.hpp"

namespace playproof::serve {

struct Viewer {
    std::optional<table::Seat> seat; ///< nothing sees everything
    std::string language;
    play::Scores scores; ///< so far, as this viewer may know them
    /// Several people take turns at the screen that this goes to.
    bool shared_screen = false;
};

/// The table, log and pending decision for the page, with only what the viewer may see.
/// The match plays the preview's game; `players` says who sits in each seat.
Value table_scene(Preview& preview, const rules::Match& match, const Viewer& viewer,
                  const std::vector<table::LogEntry>& log, const std::vector<std::string>& players);

} // namespace playproof::serve
