#pragma once

#include "table/catalogue.hpp"

namespace playproof::lab {

/// The cards that the lab counts as one: a design's copies, and the sets that `each` makes of it.
struct Design {
    std::string key;   ///< "deck/design", as `--set` names it
    std::string title; ///< told apart from any other design with the same
    const Deck* deck = nullptr;
    const Card* card = nullptr; ///< the first of them
    int copies = 0;
};

/// Of every component but aids and boards, in order.
std::vector<Design> designs_of(const Game& game);
/// By FaceId: its design's position among those, or SIZE_MAX if it is not among them.
std::vector<std::size_t> positions_by_face(const table::Catalogue& catalogue,
                                           const std::vector<Design>& designs);

/// Such as "prizes: value, count", for each component that has stand-in values.
std::vector<std::string> provisional_values(const Game& game);

} // namespace playproof::lab
