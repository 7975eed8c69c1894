#pragma once

#include "lab/study/survey.hpp"

namespace playproof::lab {

/// The field that says what a card costs; null if it has none.
const Field* cost_of(const Card& card);

/// The cards that one is fairly measured against, as positions among the gateways.
struct Peers {
    /// Of its deck, kind and faction, at a like cost. A card that its faction has too few of is
    /// set beside those of the others.
    std::vector<std::size_t> alike;
    /// The same; or where cards have no cost, all that are offered as it is.
    std::vector<std::size_t> beside;
    bool is_dearest = false; ///< it costs more than any of its kind
};

/// By gateway.
std::vector<Peers> peers_of(const CardSurvey& survey);

} // namespace playproof::lab
