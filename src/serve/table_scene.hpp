#pragma once

#include "play/known_scores.hpp"
#include "play/offers.hpp"
#include "play/story.hpp"
#include "serve/preview.hpp"

namespace playproof::serve {

/// A game as one viewer knows it.
struct Knowledge {
    const table::MatchState& match;
    const play::Story& story; ///< says who the viewer is
    play::Scores scores;
    std::optional<play::Placing> placing;
};

/// The table, log and pending decision for the page, with only what the viewer may see. The match
/// plays the preview's game. Every picture in it is a map with a `key`.
Value table_scene(Preview& preview, const play::Names& names, const Knowledge& known);

} // namespace playproof::serve
