#pragma once

#include "lab/forecast.hpp"

namespace playproof::lab {

/// What some games of random and of learned play show of how the cards are used.
struct CardSurvey {
    /// Of each design that has one, in the game's order. A card that is only ever dealt, played to
    /// a trick or thrown away has none.
    Gateways gateways;
    /// Whether one player was ever offered both, as they never are the cards of two factions.
    std::vector<std::vector<bool>> are_met_together;
    /// Gateways whose takers won more with both than either explains; the likeliest first. Only a
    /// trial can tell whether that is their doing.
    std::vector<std::pair<std::size_t, std::size_t>> hopeful_pairs;
    double work_per_game = 0; ///< of learned play
};

CardSurvey survey_cards(const Game& game, int players, const Forecast& forecast,
                        const bots::BotSpec& learned, std::uint64_t seed, int jobs);

} // namespace playproof::lab
