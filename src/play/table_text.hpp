#pragma once

#include "play/known_scores.hpp"
#include "play/names.hpp"

namespace playproof::play {

/// The table in words, for the terminal: what is shared, and then each player and their zones.
std::vector<std::string> table_lines(const Names& names, const table::View& view,
                                     const Scores& scores);

} // namespace playproof::play
